import type { BlockReason, Decision, Entry } from '../model/decision.ts'
import type { Place, ProblemKind } from '../model/problem.ts'
import type { Signature } from '../signature/matching.ts'
import type { Column } from './column.ts'
import { TestTable } from './test-table.ts'

/** How one test failed in one run. */
export interface FailureNote {
  test: number
  /** Absent in format 1. */
  decision?: Exclude<Decision['kind'], 'parent'> | undefined
  because?: BlockReason['kind'] | undefined
  place?: Place | undefined
  /** The test's own file, and those in the failure's frames. */
  files: string[]
  signatures: Signature[]
  /** A redacted first line. */
  headline: string
}

export interface RunFacts {
  /** Tells records apart when histories are merged. */
  uid: string
  commit: string
  runId: string
  attempt: number
  /** A run made of shards has a record for each, all with its `runId` and `attempt`. `index` counts from 1. */
  shard?: { index: number; total: number } | undefined
  time: number
  wallMs?: number | undefined
  /** Of the report files. Attempts of one run that have the same are the same results, judged again. */
  fingerprint?: string | undefined
  verdict: 'pass' | 'fail'
  /** No problem casts doubt on its results. An unsound run is listed, but is no evidence and no baseline. */
  isSound: boolean
  isPartial: boolean
  counts: { passed: number; failed: number; skipped: number; recovered: number; notRun: number; cached: number }
  /** The sum of its tests' durations, cached ones left out. */
  testMs: number
  /** Tests that failed, crashed or recovered in their own right, and that the quarantine list does not cover. */
  unlistedFailures: number
  /** Where a test blocked or crashed. Outside Go, all of a run's tests start and stop together. */
  stopped: { goPackages: string[]; otherTests: boolean }
  /** Why it was blocked: how many tests did it, and its first problems. Absent if it passed, and in format 1. */
  blockedBy?: { tests: number; problems: { kind: ProblemKind; message: string }[] } | undefined
  /** The git blob ids of the tests' files and of those in any noted failure, by path. */
  blobs?: Record<string, string> | undefined
  /** The quarantine entries that had not ended. Absent if the list could not be read. */
  list?: { source: string; entries: Omit<Entry, 'meta'>[] } | undefined
}

export interface RunRecord extends RunFacts {
  /** Grows with each recorded run, whatever the clock says. */
  order: number
  /** Blocking failures first, listed ones last. */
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
  /** The latest try at a backup. */
  backup?: { time: number; isStored: boolean } | undefined
}

export const emptyHistory = (): History => ({
  tests: new TestTable(),
  runs: [],
  repositoryUrl: '',
  gaps: [],
  sweptSize: 0,
})

/** Those with a result, so not those that did not run. */
export const testsIn = ({ counts }: RunRecord): number =>
  counts.passed + counts.failed + counts.skipped + counts.recovered

/** It shows which tests exist. */
export const isComplete = (run: RunRecord): boolean => run.isSound && !run.isPartial

export const noteOn = (run: RunRecord, id: number): FailureNote | undefined => run.notes.find(({ test }) => test === id)

export function runUrl({ repositoryUrl }: History, { runId, attempt }: RunFacts): string | undefined {
  return repositoryUrl && runId ? `${repositoryUrl}/actions/runs/${runId}/attempts/${attempt}` : undefined
}
