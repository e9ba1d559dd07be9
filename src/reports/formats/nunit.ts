import { isFailed } from '../../model/test.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { secondsToMs } from '../durations.ts'
import { groupsByName } from '../groups.ts'
import type { Intake } from '../intake.ts'
import type { Attributes, Dialect } from '../xml.ts'
import { classOf, type DotnetOutcome, DotnetTexts, type Part, withoutClass } from './dotnet-case.ts'

const PARTS = new Map<string, Part>([
  ['message', 'message'],
  ['stack-trace', 'trace'],
  ['output', 'stdout'],
])
const RESULT_TAGS = ['test-run', 'test-suite', 'test-case']

function outcomeOf({ result, label, success, executed }: Attributes): DotnetOutcome {
  if (result === 'Error' || label === 'Error') return 'errored'
  if (result === undefined) {
    if (executed?.toLowerCase() === 'false') return 'skipped'
    return success?.toLowerCase() === 'false' ? 'failed' : 'passed'
  }
  if (/^(Passed|Success|Warning)$/.test(result)) return 'passed'
  return /^(Skipped|Ignored|Inconclusive)$/.test(result) && label !== 'Invalid' ? 'skipped' : 'failed'
}

/** NUnit 2 (`<test-results>`) and 3 (`<test-run>`). */
export class Nunit implements Dialect {
  readonly #intake: Intake
  readonly #groupNamed: ReturnType<typeof groupsByName>
  readonly #open: { attributes: Attributes; texts: DotnetTexts; showsFailure: boolean }[] = []
  /** `<assertions>` repeats the text of `<failure>`. */
  #isInAssertions = false

  constructor(intake: Intake) {
    this.#intake = intake
    this.#groupNamed = groupsByName(intake)
  }

  open(tag: string, attributes: Attributes): Excerpt | undefined {
    if (tag === 'assertions') this.#isInAssertions = true
    if (RESULT_TAGS.includes(tag)) {
      this.#open.push({ attributes, texts: new DotnetTexts(this.#intake), showsFailure: false })
    }
    return this.#isInAssertions ? undefined : this.#open.at(-1)?.texts.sink(PARTS.get(tag))
  }

  close(tag: string): void {
    if (tag === 'assertions') this.#isInAssertions = false
    const closed = RESULT_TAGS.includes(tag) && this.#open.pop()
    if (!closed) return
    const { attributes, texts } = closed
    const outcome = outcomeOf(attributes)
    const { name = '', fullname = name, classname = classOf(fullname), duration, time, site } = attributes
    let showsFailure = closed.showsFailure
    if (tag === 'test-case') {
      const group = this.#groupNamed(classname)
      const found = { group, suite: classname, name: withoutClass(fullname, classname) }
      const test = texts.toTest({ ...found, durationMs: secondsToMs(duration ?? time) }, outcome)
      this.#intake.add(test)
      showsFailure = isFailed(test)
    } else if ((outcome === 'failed' || outcome === 'errored') && (!showsFailure || site === 'TearDown')) {
      const message = `The suite "${fullname}" in ${this.#intake.report.label} failed outside any test.`
      this.#intake.problem('suite-failure', message, texts.asOutput())
      showsFailure = true
    }
    const outer = this.#open.at(-1)
    if (outer) outer.showsFailure ||= showsFailure
  }
}
