import { number } from '../../model/words.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import type { Intake } from '../intake.ts'
import type { Attributes } from '../xml.ts'
import { sumOf } from './dotnet-case.ts'

const FAILURE_COUNTERS = ['failed', 'error', 'timeout', 'aborted']
const UNFINISHED_COUNTERS = ['passedButRunAborted', 'inProgress', 'disconnected']
const UNFINISHED = /^(PassedButRunAborted|InProgress|Disconnected)$/
const BROKEN = /^(Aborted|Timeout|Error)$/

/**
 * Errors of the run that only repeat that a test failed. Neither is translated. VSTest's words for a crash are, so any
 * other error counts, whatever it says.
 */
const ECHOES = [
  /^\[xUnit\.net [^\]]*\] .* \[FAIL\]$/s,
  // Microsoft.Testing.Platform. Its other codes mean a crash, a cancellation or a run that was stopped early.
  /^Exit code indicates failure: '2'/,
]

/** What a TRX file says of the run as a whole, held against the results that it shows. */
export class TrxSummary {
  readonly #intake: Intake
  #outcome = ''
  #isUnfinished = false
  #declaredFailures = 0
  #shownFailures = 0
  #runInfo: Excerpt | undefined
  #errors: Excerpt | undefined

  constructor(intake: Intake) {
    this.#intake = intake
  }

  open(tag: string, attributes: Attributes): Excerpt | undefined {
    const { outcome = 'Error' } = attributes
    if (tag === 'ResultSummary') this.#outcome = attributes.outcome ?? ''
    else if (tag === 'Counters') {
      this.#declaredFailures = sumOf(attributes, FAILURE_COUNTERS)
      this.#isUnfinished ||= sumOf(attributes, UNFINISHED_COUNTERS) > 0
    } else if (tag === 'RunInfo' && (outcome === 'Failed' || BROKEN.test(outcome) || UNFINISHED.test(outcome))) {
      return (this.#runInfo = this.#intake.trace())
    }
    return undefined
  }

  close(tag: string): void {
    if (tag !== 'RunInfo' || !this.#runInfo) return
    const text = this.#runInfo.text().trim()
    this.#runInfo = undefined
    if (!ECHOES.some((echo) => echo.test(text))) (this.#errors ??= this.#intake.output()).add(`${text}\n`)
  }

  /** Takes every result, since some writers count a data-driven test as well as its rows. */
  count(outcome: string, isFailure: boolean): void {
    if (isFailure) this.#shownFailures++
    if (outcome !== 'Passed') this.#isUnfinished ||= UNFINISHED.test(outcome)
  }

  end(): void {
    const { label } = this.#intake.report
    const isAborted = this.#isUnfinished || BROKEN.test(this.#outcome) || UNFINISHED.test(this.#outcome)
    const isUnexplained = this.#outcome === 'Failed' && this.#shownFailures === 0
    if (isAborted || isUnexplained || this.#errors) {
      const message = `The test run in ${label} was aborted or failed outside any test.`
      this.#intake.problem('incomplete-run', message, this.#errors?.text())
    } else if (this.#declaredFailures > this.#shownFailures) {
      const counts = `${number(this.#declaredFailures)} declared, ${number(this.#shownFailures)} shown`
      this.#intake.problem('suite-failure', `The test run in ${label} has failures that no result shows: ${counts}.`)
    }
  }
}
