import type { Run } from '../model/run.ts'
import { unfinishedRun } from '../reports/exit.ts'
import { findReports } from '../reports/find.ts'
import { changedSince } from '../reports/freshness.ts'
import { Reading, type ReadOptions } from '../reports/read.ts'
import { type Command, runCommand } from './command.ts'
import type { Selection } from './selection.ts'

/** How to run the tests, and where their results come. */
export interface TestCommand {
  command: Command
  /** With none, the command's stdout is the report. */
  reports: readonly string[]
  allowStale: boolean
}

/** Shows the test command's output. */
export type Echo = (text: string) => void

/** Runs the tests once, all of them or a selection, and reads what that attempt wrote. */
export async function attempt(
  { command, reports, allowStale }: TestCommand,
  options: ReadOptions,
  echo: Echo,
  selection?: Selection,
): Promise<Run> {
  const { workingDirectory: cwd, redactor } = options
  const reading = new Reading(options)
  const stdout = reports.length === 0 ? reading.stream("the test command's output") : undefined
  const before = findReports(reports, cwd)
  const started = Date.now()
  const exit = await runCommand({
    command,
    args: selection?.args ?? [],
    env: selection?.env ?? {},
    cwd,
    onStdout: (bytes) => stdout?.write(bytes),
    echo: (text) => echo(redactor.clean(text)),
  })
  const wallMs = Date.now() - started
  if (exit === 'cancelled') return unfinishedRun(exit)

  if (stdout) stdout.end()
  else reading.files(findReports(reports, cwd), allowStale && !selection ? undefined : changedSince(before))
  return { ...reading.finish(exit), wallMs }
}
