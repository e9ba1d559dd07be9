import type { History } from '../history/history.ts'
import { Misuse } from '../model/problem.ts'
import { type Exit, emptyRun, type Run } from '../model/run.ts'
import type { QuietTest, Test } from '../model/test.ts'
import { unfinishedRun } from '../reports/exit.ts'
import { findReports } from '../reports/find.ts'
import { writtenSince } from '../reports/freshness.ts'
import { Reading, type ReadOptions } from '../reports/read.ts'
import { attempt, type Echo, type TestCommand } from './attempt.ts'
import { type Rerunner, rerun } from './rerun.ts'
import { retried } from './retries.ts'
import { type Selector, selectorFor } from './selection.ts'

/** Where a run's results come from. */
export type Source =
  | { kind: 'reports'; reports: readonly string[]; exit: Exit; allowStale: boolean }
  | { kind: 'command'; tests: TestCommand; selector: Selector | undefined; retries: number }
  /** Only these tests, once. Each stays not-run unless the command reports it. */
  | { kind: 'rerun'; tests: TestCommand; selector: Selector | undefined; wanted: readonly QuietTest[] }

export interface Collecting {
  /** Says which tests a failure kept from running. */
  history: Promise<History>
  /** Reports from before this are stale. */
  jobStartMs: number | undefined
  /** The run will be recorded, so it must be told from a second reading of the same files. */
  records: boolean
  echo: Echo
}

function readReports(
  source: Source & { kind: 'reports' },
  reading: ReadOptions,
  { jobStartMs, records }: Collecting,
): Run {
  const { reports, exit, allowStale } = source
  if (reports.length === 0)
    throw new Misuse('report is missing. It takes the files, globs or folders that hold the test reports.')
  if (exit === 'cancelled' || exit === 'skipped') return unfinishedRun(exit)
  const freshness = jobStartMs === undefined || allowStale ? undefined : writtenSince(jobStartMs)
  const found = findReports(reports, reading.workingDirectory)
  return new Reading({ ...reading, takesFingerprint: records }).files(found, freshness).finish(exit)
}

/** Gets a run: by running the tests, or by reading the reports that they left. */
export async function collect(source: Source, reading: ReadOptions, collecting: Collecting): Promise<Run> {
  if (source.kind === 'reports') return readReports(source, reading, collecting)
  const { echo, history } = collecting
  const rerunnerOf = (tests: readonly Test[]): Rerunner => {
    const isGo = tests.every(({ group }) => group.isGoPackage)
    return { tests: source.tests, reading, echo, select: selectorFor(source.selector, isGo) }
  }
  if (source.kind === 'rerun')
    return rerun({ ...emptyRun('unknown'), tests: source.wanted }, source.wanted, rerunnerOf(source.wanted))

  const first = await attempt(source.tests, reading, echo)
  if (source.retries === 0 || first.tests.length === 0) return first
  return retried(first, source.retries, history, rerunnerOf(first.tests))
}
