import type { Change } from '../model/judgement.ts'
import type { Outcome } from '../model/test.ts'
import { ABSENT, FAILED, fromStored, NOT_RUN, outcomeOf, PASSED, withoutCached } from './codes.ts'
import type { Column } from './column.ts'
import { TestTable } from './test-table.ts'

/** How one test failed in one run. */
export interface FailureNote {
  test: number
  signatures: string[]
  /** A redacted first line. */
  headline: string
}

export interface RunFacts {
  /** Tells records apart when histories are merged. */
  uid: string
  commit: string
  runId: string
  attempt: number
  time: number
  wallMs?: number | undefined
  verdict: 'pass' | 'fail'
  /** It had no blocking problem. An unsound run is listed, but is no evidence and no baseline. */
  isSound: boolean
  isPartial: boolean
  counts: { passed: number; failed: number; skipped: number; recovered: number; notRun: number; cached: number }
  /** The sum of its tests' durations, cached ones left out. */
  testMs: number
  /** Tests that failed, crashed or recovered in their own right. */
  failures: number
  /** Go packages in which something blocked or crashed; `''` stands for all tests of other formats. */
  blockedPackages: string[]
}

export interface RunRecord extends RunFacts {
  /** Its place in time: when it started, or for a re-run, when the run that it repeats did. */
  order: number
  notes: FailureNote[]
  outcomes: Column | undefined
  durations: Column | undefined
}

/** The number of a stored entry that was still being written when a later one was saved. */
export interface Gap {
  number: number
  time: number
}

export interface History {
  tests: TestTable
  /** Oldest first. */
  runs: readonly RunRecord[]
  repositoryUrl: string
  gaps: readonly Gap[]
  /** How many tests the table had when it was last rid of forgotten ones. */
  sweptSize: number
}

export const emptyHistory = (): History => ({
  tests: new TestTable(),
  runs: [],
  repositoryUrl: '',
  gaps: [],
  sweptSize: 0,
})

export const codeAt = (run: RunRecord, id: number): number => run.outcomes?.values[id] ?? ABSENT

export const bucketAt = (history: History, run: RunRecord, id: number): number =>
  fromStored(run.durations?.values[id] ?? 0, history.tests.data.references[id] ?? 0)

/** Those with a result, so not those that did not run. */
export const testsIn = ({ counts }: RunRecord): number =>
  counts.passed + counts.failed + counts.skipped + counts.recovered

/** It shows which tests exist. */
export const isComplete = (run: RunRecord): boolean => run.isSound && !run.isPartial

export const inOrder = (runs: readonly RunRecord[]): RunRecord[] =>
  runs.toSorted((a, b) => a.order - b.order || a.attempt - b.attempt)

const RECENT_RESULTS = 20
/** How far back a test's latest results are sought. */
const RECENT_RUNS = 100

/** A test's latest results, oldest first. */
export function recentResults(runs: readonly RunRecord[], id: number): Outcome[] {
  const results: Outcome[] = []
  for (const run of runs.slice(-RECENT_RUNS).reverse()) {
    const code = codeAt(run, id)
    const outcome = code !== NOT_RUN && outcomeOf(code)
    if (outcome && results.unshift(outcome) === RECENT_RESULTS) break
  }
  return results
}

/** The latest runs, newest first, back to one that shows every test: what a new run is compared with. */
export function comparedRuns(runs: readonly RunRecord[]): RunRecord[] {
  const latest = runs.slice(-RECENT_RUNS).reverse()
  const whole = latest.findIndex((run) => isComplete(run) && run.counts.notRun === 0)
  return whole < 0 ? latest : latest.slice(0, whole + 1)
}

/** A test's result in the latest of the compared runs that could have shown it. */
export function previousCode(compared: readonly RunRecord[], id: number): number {
  for (const run of compared) {
    const code = codeAt(run, id)
    if (code > NOT_RUN || (code === ABSENT && isComplete(run))) return code
  }
  return ABSENT
}

export function changeBetween(previous: number, current: number): Change | undefined {
  const [before, now] = [withoutCached(previous), withoutCached(current)]
  if (now <= NOT_RUN) return undefined
  if (before === ABSENT) return 'added'
  if (now >= FAILED) return before >= FAILED ? 'still-failing' : 'new-failure'
  return now >= PASSED && before >= FAILED ? 'fixed' : undefined
}

export function runUrl({ repositoryUrl }: History, { runId, attempt }: RunFacts): string | undefined {
  return repositoryUrl && runId ? `${repositoryUrl}/actions/runs/${runId}/attempts/${attempt}` : undefined
}
