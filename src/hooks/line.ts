import fs from 'node:fs'
import { basename, join } from 'node:path'
import { withoutHooks } from './environment.ts'
import {
  type Answer,
  type End,
  type Event,
  type Orders,
  SESSION_FILE,
  SESSION_VARIABLE,
  type Session,
  type Start,
  SUFFIX,
} from './protocol.ts'

// Taken now, since tests that share the process may stub them.
const { existsSync, mkdtempSync, openSync, readFileSync, writeFileSync } = fs

const POLL_MS = 5

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/** A hook's line to Gate. Every call is synchronous, so that it works while the process exits. */
export class Line {
  /** Absent on the first run. */
  readonly orders: Orders | undefined
  readonly workingDirectory: string
  /** A folder of this hook's own, which Gate removes once it has read the log. */
  readonly scratch: string
  readonly #path: string
  readonly #gate: number
  readonly #launch = { cwd: process.cwd(), env: { ...process.env } }
  #log: number | undefined

  private constructor(folder: string) {
    const session: Session = JSON.parse(readFileSync(join(folder, SESSION_FILE), 'utf8'))
    this.orders = session.orders
    this.workingDirectory = session.workingDirectory
    this.#gate = session.pid
    this.scratch = mkdtempSync(join(folder, `${Date.now()}-`))
    this.#path = join(folder, basename(this.scratch))
  }

  /** Undefined where Gate is not driving. What this process starts from now on is not driven. */
  static claim(): Line | undefined {
    const folder = process.env[SESSION_VARIABLE]
    if (!folder || !existsSync(join(folder, SESSION_FILE))) return undefined
    const line = new Line(folder)
    withoutHooks(process.env)
    return line
  }

  /** The first event. A runner that runs no tests, as for `--version`, sends none. */
  start(
    runner: Start['runner'],
    command: string[],
    argv = [process.execPath, ...process.execArgv, ...process.argv.slice(1)],
  ) {
    this.send({ type: 'start', runner, command, argv, ...this.#launch })
  }

  send(...events: Event[]): void {
    this.#log ??= openSync(this.#path + SUFFIX.log, 'a')
    writeFileSync(this.#log, events.map((event) => `${JSON.stringify(event)}\n`).join(''))
  }

  /** Ends the log, and waits while Gate settles the failures. Gives the code to exit with. */
  settle(end: Omit<End, 'type'>, exitIfTestsHadPassed = 0): number {
    this.send({ type: 'end', ...end })
    return { pass: exitIfTestsHadPassed, fail: end.exit || 1, 'as-is': end.exit }[this.#ask()]
  }

  #ask(): Answer {
    const path = this.#path + SUFFIX.answer
    const clock = new Int32Array(new SharedArrayBuffer(4))
    writeFileSync(this.#path + SUFFIX.question, '')
    while (!existsSync(path)) {
      if (!existsSync(this.scratch) || !isAlive(this.#gate)) return 'as-is'
      Atomics.wait(clock, 0, 0, POLL_MS)
    }
    return readFileSync(path, 'utf8') as Answer
  }
}
