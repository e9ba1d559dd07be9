import { enclosingNames } from '../../model/subtests.ts'
import type { GoEvent } from '../../reports/go/events.ts'

/** How much `go test` would print without `-json`. `passing`: also what the packages that pass print themselves. */
export type Detail = 'failing' | 'passing' | 'verbose'

const FRAMING = /^=== (?:RUN|PAUSE|CONT|NAME|ATTR|ARTIFACTS) /
const RESULT = /^\s*--- (?:PASS|FAIL|SKIP): /
const SUMMARY = /^(?:ok {2}|\? {3})?\t/

const indented = (text: string): string => text.replace(/^(?=.)/gm, '    ')

/** One package's output. A test's log is held until it fails, and dropped if it does not. */
class PackageOutput {
  isDone = false
  #text = ''
  #lastLine = ''
  readonly #logs = new Map<string, string>()
  readonly #detail: Detail

  constructor(detail: Detail) {
    this.#detail = detail
  }

  add({ Action: action, Test: test, Output: output = '' }: GoEvent): void {
    if (test && this.#detail !== 'verbose') this.#testEvent(action, test, output)
    else if (action === 'output') this.#text += this.#lastLine = output
    else if (!test && /^(?:pass|fail|skip)$/.test(action)) this.#finish(action !== 'fail')
  }

  /** What can be printed by now. */
  take(): string {
    const text = this.isDone || this.#detail !== 'failing' ? this.#text : ''
    this.#text = this.#text.slice(text.length)
    return text
  }

  #testEvent(action: string, test: string, output: string): void {
    const log = this.#logs.get(test) ?? ''
    if (action === 'run') this.#logs.set(test, '')
    else if (action === 'pass' || action === 'skip') this.#logs.delete(test)
    else if (action !== 'output' || FRAMING.test(output)) return
    else if (!RESULT.test(output)) {
      if (output.startsWith('    ') && this.#logs.has(test)) this.#logs.set(test, log + output)
      else this.#text += output
    } else if (output.includes('--- FAIL: ')) {
      const parent = enclosingNames(test).find((name) => this.#logs.has(name))
      this.#logs.delete(test)
      if (parent) this.#logs.set(parent, this.#logs.get(parent) + indented(output.trimStart() + log))
      else this.#text += output + log
    }
  }

  #finish(hasPassed: boolean): void {
    this.isDone = true
    if (!hasPassed) this.#text = [...this.#logs.values()].join('') + this.#text
    else if (this.#detail === 'failing' && SUMMARY.test(this.#lastLine)) this.#text = this.#lastLine
  }
}

/** Turns the events of `go test -json` back into the text that the user's own command prints. */
export class Console {
  /** In the order in which they started, which is the order in which Go prints them. */
  readonly #packages = new Map<string, PackageOutput>()
  readonly #detail: Detail

  constructor(detail: Detail) {
    this.#detail = detail
  }

  /** Gives the text that is due after this event. */
  add(event: GoEvent): string {
    if (event.Package === undefined) return ''
    const output = this.#packages.get(event.Package) ?? new PackageOutput(this.#detail)
    this.#packages.set(event.Package, output)
    output.add(event)
    let text = ''
    for (const [name, first] of this.#packages) {
      text += first.take()
      if (!first.isDone) break
      this.#packages.delete(name)
    }
    return text
  }

  /** The text of the packages that were cut off. */
  end(): string {
    return [...this.#packages.keys()].map((name) => this.add({ Action: 'fail', Package: name })).join('')
  }
}
