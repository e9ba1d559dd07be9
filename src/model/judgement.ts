import type { Problem } from './problem.ts'
import type { Diagnosis } from './run.ts'
import type { FailingTest, Outcome, Test, TestName } from './test.ts'

export type Change = 'new-failure' | 'still-failing' | 'fixed' | 'added'

export interface Decision {
  /** `parent`: a Go test that failed only through its subtests, which are judged on their own. */
  kind: 'blocks' | 'listed' | 'flake' | 'parent' | 'recovered'
  /** One sentence that a developer can check. */
  reason: string
}

export interface JudgedTest extends Diagnosis {
  test: FailingTest
  /** A Go test that failed, or recovered, only through its subtests. */
  isParent: boolean
  decision: Decision
  change: Change | undefined
  /** The commit since which the default branch fails it too. */
  failingSince: string | undefined
  /** The first words that say how it failed, and the same with all that varies masked. */
  words(): { headline: string; cause: string }
  /** Its latest recorded results, oldest first. */
  recent(): Outcome[]
}

export interface Counts {
  total: number
  passed: number
  failed: number
  errored: number
  skipped: number
  recovered: number
  crashed: number
  notRun: number
  cached: number
  added: number
  removed: number
  quarantined: number
  blocking: number
}

export interface Judgement {
  verdict: 'pass' | 'fail'
  counts: Counts
  /** Every test, those that did not run too. */
  tests: Test[]
  changes: Map<Test, Change>
  /** The tests that failed, crashed or recovered. */
  judged: JudgedTest[]
  notRun: Test[]
  notRunBlocks: boolean
  removed: TestName[]
  problems: Problem[]
  /** Runs in the history before this one. */
  recordedRuns: number
}

/** What the owner of the quarantine list may want to do next. */
export interface Upkeep {
  entries: { name: string; line: number; advice: string }[]
  /** Worst first. */
  knownFlakes: (TestName & { failures: number; runs: number })[]
}
