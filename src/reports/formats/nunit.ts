import { isFailed } from '../../model/test.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { secondsToMs } from '../durations.ts'
import { groupsByName } from '../groups.ts'
import type { Intake } from '../intake.ts'
import { Unreadable } from '../reader.ts'
import type { Attributes, Dialect } from '../xml.ts'
import { classOf, type DotnetOutcome, DotnetTexts, type Part, sumOf, withoutClass } from './dotnet-case.ts'
import { DotnetResults } from './dotnet-results.ts'

const PARTS = new Map<string, Part>([
  ['message', 'message'],
  ['stack-trace', 'trace'],
  ['output', 'stdout'],
])
const RESULT_TAGS = ['test-run', 'test-results', 'test-suite', 'test-case']
/** NUnit 3's, then NUnit 2's. */
const FAILURE_COUNTERS = ['failed', 'failures', 'errors']

interface Element {
  attributes: Attributes
  texts: DotnetTexts
  /** It has a `<failure>` of its own. */
  hasFailure: boolean
  /** Something within it failed. */
  showsFailure: boolean
}

function statedOutcome({ result, label, success, executed, runstate }: Attributes): DotnetOutcome {
  if (result === 'Error' || label === 'Error') return 'errored'
  if (result === undefined) {
    // `--explore` lists tests with a run state and no result.
    if (executed?.toLowerCase() === 'false' || (runstate && !success)) return 'skipped'
    return success?.toLowerCase() === 'false' ? 'failed' : 'passed'
  }
  if (/^(Passed|Success|Warning)$/.test(result)) return 'passed'
  return /^(Skipped|Ignored|Inconclusive)$/.test(result) && label !== 'Invalid' ? 'skipped' : 'failed'
}

/** NUnit writes `<failure>` for nothing else, so it beats the attributes, unless it is empty beside a result. */
function outcomeOf({ attributes, texts, hasFailure }: Element): DotnetOutcome {
  const stated = statedOutcome(attributes)
  if (!hasFailure || stated === 'errored') return stated
  return attributes.result === undefined || texts.asOutput().trim() ? 'failed' : stated
}

const notNunit = (): Unreadable =>
  new Unreadable(
    'malformed-report',
    "has the root element <test-suite>, but not NUnit's results. Have the runner write JUnit XML",
  )

/** NUnit 2 (`<test-results>`) and 3 (`<test-run>`), or one `<test-suite>` of either. */
export class Nunit implements Dialect {
  readonly #intake: Intake
  readonly #groupNamed: ReturnType<typeof groupsByName>
  readonly #results: DotnetResults
  readonly #open: Element[] = []
  /** `<assertions>` repeats the text of `<failure>`. */
  #isInAssertions = false
  /** Other tools write `<test-suite>` and `<test-case>` too, and their failures would read as passes. */
  #isNunit = false
  #assemblies = 0
  #failedCases = 0
  #hasProblem = false

  constructor(intake: Intake) {
    this.#intake = intake
    this.#groupNamed = groupsByName(intake)
    this.#results = new DotnetResults(intake)
  }

  open(tag: string, attributes: Attributes): Excerpt | undefined {
    if (tag === 'assertions') this.#isInAssertions = true
    if (RESULT_TAGS.includes(tag)) {
      const { result, success, executed, type } = attributes
      this.#isNunit ||= tag === 'test-run' || tag === 'test-results' || (result ?? success ?? executed) !== undefined
      if (type === 'Assembly') this.#assemblies++
      this.#open.push({ attributes, texts: new DotnetTexts(this.#intake), hasFailure: false, showsFailure: false })
    }
    const element = this.#open.at(-1)
    if (element && tag === 'failure') element.hasFailure = true
    return this.#isInAssertions ? undefined : element?.texts.sink(PARTS.get(tag))
  }

  close(tag: string): void {
    if (tag === 'assertions') this.#isInAssertions = false
    const closed = RESULT_TAGS.includes(tag) && this.#open.pop()
    if (!closed) return
    const outer = this.#open.at(-1)
    if (!this.#isNunit && (tag === 'test-case' || !outer)) throw notNunit()
    if (tag === 'test-case') this.#closeCase(closed)
    else this.#closeSuite(closed)
    if (outer) outer.showsFailure ||= closed.showsFailure
    else if (!this.#hasProblem && sumOf(closed.attributes, FAILURE_COUNTERS) > this.#failedCases) {
      this.#intake.problem('suite-failure', `${this.#intake.report.label} declares more failures than its tests show.`)
    }
  }

  end(): void {
    this.#results.end()
  }

  #closeCase(element: Element): void {
    const { attributes, texts } = element
    const { name = '', fullname = name, classname = classOf(fullname), duration, time } = attributes
    const found = { group: this.#groupNamed(classname), suite: classname, name: withoutClass(fullname, classname) }
    const test = texts.toTest({ ...found, durationMs: secondsToMs(duration ?? time) }, outcomeOf(element))
    this.#results.add(test, String(this.#assemblies), attributes['start-time'])
    element.showsFailure = isFailed(test)
    if (element.showsFailure) this.#failedCases++
  }

  #closeSuite(element: Element): void {
    const { name = '', fullname = name, site, label } = element.attributes
    const outcome = outcomeOf(element)
    const subject = `The suite "${fullname}" in ${this.#intake.report.label}`
    if (outcome !== 'failed' && outcome !== 'errored') return
    if (!element.showsFailure || site === 'TearDown') {
      this.#intake.problem('suite-failure', `${subject} failed outside any test.`, element.texts.asOutput())
    } else if (label === 'Cancelled' && !this.#hasProblem) {
      this.#intake.problem('incomplete-run', `${subject} was cancelled, so some of its tests may not have run.`)
    } else return
    element.showsFailure = true
    this.#hasProblem = true
  }
}
