import type { Advice } from './advice.ts'
import type { Attempt, Outcome } from './attempts.ts'
import type { Decision } from './decision.ts'
import type { Place, Problem } from './problem.ts'
import type { Origin } from './run.ts'
import type { TracedFailure } from './sources.ts'
import type { Declaration, Reproduction, TestName } from './test.ts'

export const RESULT_VERSION = 1

export const CHANGES = ['new-failure', 'still-failing', 'fixed', 'added'] as const
export type Change = (typeof CHANGES)[number]

/** What the default branch's latest run made of a test that fails now. `failed`: it was not kept how. */
export type Precedent =
  { kind: 'blocked-alike'; since: string } | { kind: 'not-failed' | 'forgiven-alike' | 'failed-otherwise' | 'failed' }

export interface JobId {
  /** The identity of its history. */
  key: string
  /** How people know it, such as `test (linux) / unit`. */
  name: string
}

export interface TestRow extends TestName {
  outcome: Outcome
  durationMs?: number | undefined
  change?: Change | undefined
}

/** A test that failed, crashed or recovered. */
export interface JudgedTest extends TestName {
  /** Its place in the result's `tests`. */
  row: number
  outcome: Outcome
  role: Declaration['role']
  attempts: Attempt<TracedFailure>[]
  place?: Place | undefined
  decision: Decision
  /** Absent if the default branch has not run it. */
  precedent?: Precedent | undefined
  /** A later entry of the same name passed, which may have been a retry. */
  namesakePassed: boolean
  /** Where Gate drove its runner. */
  reproduce?: Reproduction | undefined
  /** The first words that say how it failed, and the same with all that varies masked. */
  headline: string
  cause: string
  /** Its latest recorded results, oldest first. */
  recent: Outcome[]
}

/** A test that passes on the default branch, and that this change skips, or newly lists while it fails. */
export interface SilencedTest extends TestName {
  row: number
  how: 'skipped' | 'quarantined'
}

export const COUNT_NAMES = [
  'total',
  'passed',
  'failed',
  'errored',
  'skipped',
  'recovered',
  'crashed',
  'notRun',
  'cached',
  'added',
  'removed',
  'quarantined',
  'blocking',
] as const
export type Counts = Record<(typeof COUNT_NAMES)[number], number>

/** All that a job found, as plain data. Everything that people see is made from these. */
export interface JobResult {
  version: typeof RESULT_VERSION
  job: JobId
  origin: Origin
  verdict: 'pass' | 'fail'
  counts: Counts
  /** Every test, those that did not run too. */
  tests: TestRow[]
  judged: JudgedTest[]
  silenced: SilencedTest[]
  removed: TestName[]
  problems: Problem[]
  /** Remarks, such as a file that was passed over. */
  notes: string[]
  /** How messages name the quarantine file. */
  quarantineSource: string
  /** `runs`: those recorded before this one. */
  history: { runs: number; saved: boolean }
  /** Only where a job summary will show it. */
  advice?: Advice | undefined
}

export const withProblems = (result: JobResult, problems: Problem[]): JobResult => ({
  ...result,
  problems: [...result.problems, ...problems],
})

/** No result is no pass. */
export const verdictOf = (results: readonly JobResult[]): JobResult['verdict'] =>
  results.length > 0 && results.every(({ verdict }) => verdict === 'pass') ? 'pass' : 'fail'

export const countsOf = (results: readonly JobResult[]): Counts =>
  Object.fromEntries(
    COUNT_NAMES.map((name) => [name, results.reduce((sum, { counts }) => sum + counts[name], 0)]),
  ) as Counts

export const decided = ({ judged }: JobResult, ...kinds: Decision['kind'][]): JudgedTest[] =>
  judged.filter(({ decision }) => kinds.includes(decision.kind))
