import type { History } from './history/history.ts'
import { Misuse } from './model/problem.ts'
import type { Run } from './model/run.ts'
import { unfinishedRun } from './reports/exit.ts'
import { findReports } from './reports/find.ts'
import { writtenSince } from './reports/freshness.ts'
import { readRun } from './reports/read.ts'
import { attempt } from './rerun/attempt.ts'
import { runWithRetries } from './rerun/retries.ts'
import type { Selection } from './rerun/selection.ts'
import type { Settings } from './settings/settings.ts'
import { missingTests } from './verdict/missing.ts'

export interface Source {
  /** Reports from before this are stale. */
  jobStartMs?: number | undefined
  /** Run only these tests, once. */
  selection?: Selection | undefined
  /** Shows the test command's output. */
  echo(text: string): void
}

/** Gets a run: by running the tests, or by reading the reports that they left. */
export async function collect(settings: Settings, source: Source, history: Promise<History>): Promise<Run> {
  const { command, report, testOutcome: exit } = settings
  if (command) {
    const options = { ...settings, command, echo: source.echo }
    const missingFrom = async (run: Run) => {
      const known = await history
      return settings.partial ? [] : missingTests(run, known.tests.idsOf(run.tests), known).notRun
    }
    return source.selection ? attempt(options, source.selection) : runWithRetries({ ...options, missingFrom })
  }
  if (report.length === 0)
    throw new Misuse('report is missing. It takes the files, globs or folders that hold the test reports.')
  if (exit === 'cancelled' || exit === 'skipped') return unfinishedRun(exit)
  const freshness = source.jobStartMs === undefined || settings.allowStale ? undefined : writtenSince(source.jobStartMs)
  return readRun(findReports(report, settings.workingDirectory), exit, freshness, settings)
}
