import type { Excerpt } from '../../redact/excerpt.ts'
import { secondsToMs } from '../durations.ts'
import { groupsByName } from '../groups.ts'
import type { Intake } from '../intake.ts'
import type { Attributes, Dialect } from '../xml.ts'
import { type DotnetOutcome, DotnetTexts, type Part, withoutClass } from './dotnet-case.ts'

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
  #current: { attributes: Attributes; texts: DotnetTexts } | undefined
  #hasUnshownFailures = false

  constructor(intake: Intake) {
    this.#intake = intake
    this.#groupNamed = groupsByName(intake)
  }

  open(tag: string, attributes: Attributes): Excerpt | undefined {
    if (tag === 'assembly') this.#hasUnshownFailures = Number(attributes.failed) > 0 || Number(attributes.errors) > 0
    if (tag === 'test' || tag === 'error') this.#current = { attributes, texts: new DotnetTexts(this.#intake) }
    if (tag === 'failure' && this.#current) this.#current.texts.type = attributes['exception-type'] ?? ''
    return this.#current?.texts.sink(PARTS.get(tag))
  }

  close(tag: string): void {
    const { label } = this.#intake.report
    if (tag === 'assembly' && this.#hasUnshownFailures) {
      this.#intake.problem(
        'suite-failure',
        `An assembly in ${label} declares failures, but none of its tests shows one.`,
      )
    }
    if (!this.#current || (tag !== 'test' && tag !== 'error')) return
    const { attributes, texts } = this.#current
    const { name = '', type = '', time, result } = attributes
    const outcome = outcomeOf(result)
    this.#current = undefined
    if (outcome === 'failed') this.#hasUnshownFailures = false
    if (tag === 'error') {
      this.#intake.problem('suite-failure', `"${name || type}" in ${label} failed outside any test.`, texts.asOutput())
      return
    }
    const found = { group: this.#groupNamed(type), suite: type, name: withoutClass(name, type) }
    const timed = { ...found, durationMs: secondsToMs(time) }
    this.#intake.add(texts.toTest(timed, outcome, attributes['source-file'], attributes['source-line']))
  }
}
