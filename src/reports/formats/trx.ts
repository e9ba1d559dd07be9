import { isFailed, type Test } from '../../model/test.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { secondsToMs } from '../durations.ts'
import { groupsByName } from '../groups.ts'
import type { Intake } from '../intake.ts'
import type { Attributes, Dialect } from '../xml.ts'
import { type DotnetOutcome, DotnetTexts, type Part, withoutClass } from './dotnet-case.ts'

const PARTS = new Map<string, Part>([
  ['Message', 'message'],
  ['StackTrace', 'trace'],
  ['StdOut', 'stdout'],
  ['StdErr', 'stderr'],
])

function outcomeOf(outcome = ''): DotnetOutcome {
  if (/^(Passed|PassedButRunAborted|Warning|Completed)$/.test(outcome)) return 'passed'
  if (/^(NotExecuted|Inconclusive|Pending)$/.test(outcome)) return 'skipped'
  return outcome === 'Error' ? 'errored' : 'failed'
}

/** Visual Studio's format, from `dotnet test --logger trx`. */
export class Trx implements Dialect {
  readonly #intake: Intake
  readonly #groupNamed: ReturnType<typeof groupsByName>
  /** Results nest for data-driven tests. */
  readonly #open: { attributes: Attributes; texts: DotnetTexts; firstInner: number }[] = []
  /** Results come first, and the classes that they belong to later. */
  readonly #results: { test: Test; id: string | undefined }[] = []
  readonly #classes = new Map<string | undefined, string>()
  #definition: string | undefined
  #runOutcome = ''
  #runErrors: Excerpt | undefined

  constructor(intake: Intake) {
    this.#intake = intake
    this.#groupNamed = groupsByName(intake)
  }

  open(tag: string, attributes: Attributes): Excerpt | undefined {
    if (tag === 'UnitTestResult') {
      this.#open.push({ attributes, texts: new DotnetTexts(this.#intake), firstInner: this.#results.length })
    } else if (tag === 'UnitTest') this.#definition = attributes.id
    else if (tag === 'TestMethod') this.#classes.set(this.#definition, attributes.className?.split(',', 1)[0] ?? '')
    else if (tag === 'ResultSummary') this.#runOutcome = attributes.outcome ?? ''
    else if (tag === 'RunInfo' && attributes.outcome === 'Error') return (this.#runErrors ??= this.#intake.output())
    return this.#open.at(-1)?.texts.sink(PARTS.get(tag))
  }

  close(tag: string): void {
    const result = tag === 'UnitTestResult' && this.#open.pop()
    if (!result) return
    const { testName = '', duration, outcome, testId } = result.attributes
    const found = { group: this.#groupNamed(''), suite: '', name: testName, durationMs: secondsToMs(duration) }
    const test = result.texts.toTest(found, outcomeOf(outcome))
    const rows = this.#results.slice(result.firstInner)
    const isToldByRows = rows.length > 0 && (!isFailed(test) || rows.some((row) => isFailed(row.test)))
    if (!isToldByRows) this.#results.push({ test, id: testId })
  }

  end(): void {
    for (const { test, id } of this.#results) {
      const group = this.#groupNamed(this.#classes.get(id) ?? '')
      this.#intake.add({ ...test, group, suite: group.name, name: withoutClass(test.name, group.name) })
    }
    const errors = this.#runErrors?.text() ?? ''
    const isAborted = /^(Aborted|Timeout|Error)$/.test(this.#runOutcome) || /test run was aborted/i.test(errors)
    const isUnexplained = this.#runOutcome === 'Failed' && !this.#results.some(({ test }) => isFailed(test))
    if (isAborted || isUnexplained) {
      const message = `The test run in ${this.#intake.report.label} was aborted or failed outside any test.`
      this.#intake.problem('incomplete-run', message, errors)
    }
  }
}
