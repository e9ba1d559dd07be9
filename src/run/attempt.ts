import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Answer, Orders } from '../hooks/protocol.ts'
import { messageOf } from '../model/problem.ts'
import type { Run } from '../model/run.ts'
import { findReports } from '../reports/find.ts'
import { changedSince } from '../reports/freshness.ts'
import { Reading, type ReadOptions } from '../reports/read.ts'
import { type Echo, runCommand } from './command.ts'
import { type Command, launchOf } from './launch.ts'
import type { Selection } from './selection.ts'
import { Session } from './session.ts'

/** How to run the tests, and where their results come. */
export interface TestCommand {
  command: Command
  /** With none, the results are those of the driven runners, or the command's stdout is the report. */
  reports: readonly string[]
  allowStale: boolean
}

export interface Setting {
  tests: TestCommand
  reading: ReadOptions
  echo: Echo
}

/** Takes the logs of the runners that the command starts. */
export interface Listener {
  orders?: Orders
  /** The runner waits. `reportedSoFar` reads what the command has reported by now. */
  answer(log: string, reportedSoFar: () => Run): Promise<Answer>
  /** The runner ended without asking, and so has the command. */
  mourn(log: string, exit: number, reported: Run): Promise<unknown>
}

export interface Attempted {
  /** The reports, with no word on the exit code. */
  reported: Run
  exit: number
  /** The script got to its last command. */
  reachedEnd: boolean
  wallMs: number
}

const STDOUT = "the test command's output"
/** Only this much of stdout is kept to be read before its end. */
const MOST_KEPT_BYTES = 8_000_000

/** Runs the command once, whole or with a selection, and reads what that attempt wrote. */
export async function attempt(
  { tests: { command, reports, allowStale }, reading: options, echo }: Setting,
  { selection, listener }: { selection?: Selection; listener?: Listener | undefined } = {},
): Promise<Attempted> {
  const { workingDirectory: cwd, redactor } = options
  const before = findReports(reports, cwd)
  const withFiles = (reading: Reading) =>
    reading.files(findReports(reports, cwd), allowStale && !selection ? undefined : changedSince(before))
  const reading = new Reading(options)
  const stdout = reports.length === 0 ? reading.stream(STDOUT) : undefined
  const kept: Uint8Array[] = []
  let room = listener ? MOST_KEPT_BYTES : 0
  const onStdout = (bytes: Uint8Array) => {
    stdout?.write(bytes)
    room -= bytes.length
    if (stdout && room >= 0) kept.push(bytes)
  }
  const reportedSoFar = () => {
    const early = new Reading(options)
    const stream = stdout && early.stream(STDOUT)
    for (const bytes of kept) stream?.write(bytes)
    stream?.end()
    return (stream ? early : withFiles(early)).finish('unknown')
  }

  const notes: string[] = []
  let session: Session | undefined
  try {
    session = new Session(cwd, listener?.orders)
  } catch (error) {
    // On a full disk, a report can still be judged. Without their orders, though, runners would run everything.
    if (listener?.orders) throw error
    notes.push(`No runner is driven, since Gate cannot write a temporary file: ${messageOf(error)}.`)
  }
  try {
    const marker = session && join(session.folder, 'last-command')
    const launch = launchOf(command, { cwd, marker, selection, session: listener && session?.folder })
    const started = Date.now()
    const running = runCommand(launch, (text) => echo(redactor.clean(text)), onStdout)
    const exit = await (listener && session
      ? session.serve(running, (log) => listener.answer(log, reportedSoFar))
      : running)
    const wallMs = Date.now() - started
    stdout?.end()
    const reported = (stdout ? reading : withFiles(reading)).finish('unknown')
    for (const log of session?.unanswered() ?? []) await listener?.mourn(log, exit, reported)
    const reachedEnd = exit === 0 || launch.isSimple || existsSync(marker ?? '')
    return { reported: { ...reported, notes: [...reported.notes, ...notes] }, exit, wallMs, reachedEnd }
  } finally {
    session?.close()
  }
}
