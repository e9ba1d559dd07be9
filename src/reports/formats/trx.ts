import { isFailed, type Test } from '../../model/test.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { secondsToMs } from '../durations.ts'
import { groupsByName } from '../groups.ts'
import type { Intake } from '../intake.ts'
import type { Attributes, Dialect } from '../xml.ts'
import { type DotnetOutcome, DotnetTexts, type Part, withoutClass } from './dotnet-case.ts'
import { DotnetResults } from './dotnet-results.ts'
import { TrxSummary } from './trx-summary.ts'

const PARTS = new Map<string, Part>([
  ['Message', 'message'],
  ['StackTrace', 'trace'],
  ['StdOut', 'stdout'],
  ['StdErr', 'stderr'],
])

function outcomeOf(outcome: string): DotnetOutcome {
  if (/^(Passed|PassedButRunAborted|Warning|Completed)$/.test(outcome)) return 'passed'
  if (/^(NotExecuted|Inconclusive|Pending)$/.test(outcome)) return 'skipped'
  return outcome === 'Error' ? 'errored' : 'failed'
}

const isResult = (tag: string, parent: string | undefined): boolean =>
  tag === 'UnitTestResult' || parent === 'Results' || parent === 'InnerResults'

interface Definition {
  className: string
  /** The assembly. */
  storage: string
}

interface Result {
  test: Test
  id: string | undefined
  /** MSTest may give every row of a data source the same name. */
  row: string
  startTime: string | undefined
}

/**
 * Visual Studio's format, from `dotnet test --logger trx`. Each type of test has element names of its own
 * (`UnitTestResult`, `WebTestResult`, `TestResultAggregation`), so results and definitions are known by their parent.
 */
export class Trx implements Dialect {
  readonly #intake: Intake
  readonly #groupNamed: ReturnType<typeof groupsByName>
  readonly #summary: TrxSummary
  readonly #path: string[] = []
  /** Results nest for data-driven and ordered tests. */
  readonly #open: { attributes: Attributes; texts: DotnetTexts; firstInner: number }[] = []
  /** Results come first, and the classes that they belong to later. */
  readonly #results: Result[] = []
  readonly #definitions = new Map<string | undefined, Definition>()
  #definition: Definition | undefined

  constructor(intake: Intake) {
    this.#intake = intake
    this.#groupNamed = groupsByName(intake)
    this.#summary = new TrxSummary(intake)
  }

  open(tag: string, attributes: Attributes): Excerpt | undefined {
    const parent = this.#path.at(-1)
    this.#path.push(tag)
    if (isResult(tag, parent)) {
      this.#open.push({ attributes, texts: new DotnetTexts(this.#intake), firstInner: this.#results.length })
    } else if (parent === 'TestDefinitions') {
      this.#definition = { className: '', storage: attributes.storage ?? '' }
      this.#definitions.set(attributes.id, this.#definition)
    } else if (tag === 'TestMethod' && this.#definition) {
      this.#definition.className = attributes.className?.split(',', 1)[0] ?? ''
    } else {
      const result = this.#open.at(-1)
      return result ? result.texts.sink(PARTS.get(tag)) : this.#summary.open(tag, attributes)
    }
    return undefined
  }

  close(tag: string): void {
    this.#path.pop()
    this.#summary.close(tag)
    const result = isResult(tag, this.#path.at(-1)) && this.#open.pop()
    if (!result) return
    const { testName = '', duration, outcome = '', testId, dataRowInfo = '', startTime, endTime } = result.attributes
    const found = { group: this.#groupNamed(''), suite: '', name: testName, durationMs: secondsToMs(duration) }
    const test = result.texts.toTest(found, outcomeOf(outcome))
    this.#summary.count(outcome, isFailed(test))
    const rows = this.#results.slice(result.firstInner)
    const isToldByRows = rows.length > 0 && (!isFailed(test) || rows.some((row) => isFailed(row.test)))
    if (!isToldByRows) this.#results.push({ test, id: testId, row: dataRowInfo, startTime: startTime ?? endTime })
  }

  end(): void {
    const results = new DotnetResults(this.#intake)
    for (const { test, id, row, startTime } of this.#results) {
      const { className = '', storage = '' } = this.#definitions.get(id) ?? {}
      const group = this.#groupNamed(className)
      const named = { ...test, group, suite: group.name, name: withoutClass(test.name, group.name) }
      results.add(named, `${storage}\0${row}`, startTime)
    }
    results.end()
    this.#summary.end()
  }
}
