import type { Counsel } from '../model/counsel.ts'
import { Misuse } from '../model/problem.ts'
import type { Exit, Run } from '../model/run.ts'
import type { QuietTest } from '../model/test.ts'
import { unfinishedRun } from '../reports/exit.ts'
import { findReports } from '../reports/find.ts'
import { writtenSince } from '../reports/freshness.ts'
import { Reading, type ReadOptions } from '../reports/read.ts'
import type { TestCommand } from './attempt.ts'
import { runChosen } from './chosen.ts'
import { Cancelled, type Echo } from './command.ts'
import type { Selector } from './selection.ts'
import { type Running, wholeRun } from './whole-run.ts'

/** Where a run's results come from. */
export type Source =
  | { kind: 'reports'; reports: readonly string[]; exit: Exit; allowStale: boolean }
  | ({ kind: 'command'; tests: TestCommand } & Running)
  | { kind: 'rerun'; tests: TestCommand; how: Selector | 'driven' | undefined; wanted: readonly QuietTest[] }

export interface Collecting {
  /** It waits for the history, so a green run never asks. */
  counsel(): Promise<Counsel>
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
  const setting = { tests: source.tests, reading, echo: collecting.echo }
  try {
    return await (source.kind === 'rerun'
      ? runChosen(setting, source.wanted, source.how)
      : wholeRun(setting, source, collecting.counsel))
  } catch (error) {
    if (error instanceof Cancelled) return unfinishedRun('cancelled')
    throw error
  }
}
