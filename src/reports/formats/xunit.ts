import type { Excerpt } from '../../redact/excerpt.ts'
import { secondsToMs } from '../durations.ts'
import { groupsByName } from '../groups.ts'
import type { Intake } from '../intake.ts'
import type { Attributes, Dialect } from '../xml.ts'
import { type DotnetOutcome, DotnetTexts, type Part, sumOf, withoutClass } from './dotnet-case.ts'
import { DotnetResults } from './dotnet-results.ts'

const PARTS = new Map<string, Part>([
  ['message', 'message'],
  ['stack-trace', 'trace'],
  ['output', 'stdout'],
])

function outcomeOf(result: string | undefined): DotnetOutcome {
  if (result === 'Pass') return 'passed'
  return result === 'Skip' || result === 'NotRun' ? 'skipped' : 'failed'
}

/** xUnit.net's v2 XML. An `<error>` is a failure outside tests, such as a fixture's clean-up. */
export class Xunit implements Dialect {
  readonly #intake: Intake
  readonly #groupNamed: ReturnType<typeof groupsByName>
  readonly #results: DotnetResults
  #current: { attributes: Attributes; texts: DotnetTexts } | undefined
  #assemblies = 0
  #unshownFailures = 0

  constructor(intake: Intake) {
    this.#intake = intake
    this.#groupNamed = groupsByName(intake)
    this.#results = new DotnetResults(intake)
  }

  open(tag: string, attributes: Attributes): Excerpt | undefined {
    if (tag === 'assembly') {
      this.#assemblies++
      this.#unshownFailures = sumOf(attributes, ['failed', 'errors'])
    }
    if (tag === 'test' || tag === 'error') this.#current = { attributes, texts: new DotnetTexts(this.#intake) }
    if (tag === 'failure' && this.#current) this.#current.texts.type = attributes['exception-type'] ?? ''
    return this.#current?.texts.sink(PARTS.get(tag))
  }

  close(tag: string): void {
    const { label } = this.#intake.report
    if (tag === 'assembly' && this.#unshownFailures > 0) {
      this.#intake.problem('suite-failure', `An assembly in ${label} declares more failures than its tests show.`)
    }
    if (!this.#current || (tag !== 'test' && tag !== 'error')) return
    const { attributes, texts } = this.#current
    const { name = '', type = '', time, result } = attributes
    const outcome = outcomeOf(result)
    this.#current = undefined
    if (outcome === 'failed') this.#unshownFailures--
    if (tag === 'error') {
      this.#intake.problem('suite-failure', `"${name || type}" in ${label} failed outside any test.`, texts.asOutput())
      return
    }
    const found = { group: this.#groupNamed(type), suite: type, name: withoutClass(name, type) }
    const timed = { ...found, durationMs: secondsToMs(time) }
    const test = texts.toTest(timed, outcome, attributes['source-file'], attributes['source-line'])
    this.#results.add(test, String(this.#assemblies), attributes['start-rtf'])
  }

  end(): void {
    this.#results.end()
  }
}
