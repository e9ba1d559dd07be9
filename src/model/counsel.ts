import type { Decision, Past } from './decision.ts'
import type { Run } from './run.ts'
import type { Test } from './test.ts'

/** What the history and the quarantine list say while the tests still run, so that Gate knows what to try next. */
export interface Counsel {
  /** The run goes into the history, so it tests no proposed change. */
  records: boolean
  /** As the verdict would, were these all the results. Only tests that failed at some point get a decision. */
  decide(tests: readonly Test[]): Map<Test, Decision>
  /** Undefined for a test that this change adds. */
  pastOf(test: Test): Past | undefined
  /** The tests that the run lacks, and that a failure may have kept from starting. */
  keptFromRunning(run: Run): Test[]
}

export const forgivesAll = (counsel: Counsel, tests: readonly Test[]): boolean =>
  [...counsel.decide(tests).values()].every(({ kind }) => kind !== 'blocks')
