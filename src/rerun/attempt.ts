import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Run } from '../model/run.ts'
import { unfinishedRun } from '../reports/exit.ts'
import { findReports } from '../reports/find.ts'
import { changedSince } from '../reports/freshness.ts'
import { type ReadOptions, readRun } from '../reports/read.ts'
import { type Command, runCommand } from './command.ts'
import type { Selection } from './selection.ts'

export interface AttemptOptions extends ReadOptions {
  command: Command
  /** With none, the command's stdout is the report. */
  report: readonly string[]
  allowStale: boolean
  echo(text: string): void
}

/** Runs the tests once, all of them or a selection, and reads what that attempt wrote. */
export async function attempt(options: AttemptOptions, selection?: Selection): Promise<Run> {
  const { command, report, workingDirectory: cwd, redactor } = options
  const folder = mkdtempSync(join(tmpdir(), 'gate-'))
  try {
    const stdoutCopy = report.length === 0 ? join(folder, 'stdout') : undefined
    const before = findReports(report, cwd)
    const started = Date.now()
    const echo = (text: string) => options.echo(redactor.clean(text))
    const exit = await runCommand({
      command,
      args: selection?.args ?? [],
      env: selection?.env ?? {},
      cwd,
      stdoutCopy,
      echo,
    })
    const wallMs = Date.now() - started
    if (exit === 'cancelled') return unfinishedRun(exit)

    const found = findReports(stdoutCopy ? [stdoutCopy] : report, cwd)
    if (stdoutCopy) for (const file of found.files) file.label = "the test command's output"
    const freshness = options.allowStale && !selection ? undefined : changedSince(before)
    return { ...readRun(found, exit, freshness, options), wallMs }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
