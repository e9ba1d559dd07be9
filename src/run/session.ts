import { mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { type Answer, type Orders, SESSION_FILE, type Session as Stated, SUFFIX } from '../hooks/protocol.ts'

const POLL_MS = 10

/** Gate's end of the line to the hooks: a folder that only its owner can read, since a log holds its runner's environment. */
export class Session {
  readonly folder = mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), 'gate-'))
  readonly #answered = new Set<string>()
  readonly #remove = () => {
    try {
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 })
    } catch {
      // On Windows, a process that the tests left running may hold a file. The folder is a temporary one.
    }
  }

  constructor(workingDirectory: string, orders?: Orders) {
    const stated: Stated = { pid: process.pid, workingDirectory, orders }
    process.on('exit', this.#remove)
    writeFileSync(join(this.folder, SESSION_FILE), JSON.stringify(stated))
  }

  /** Answers each hook that asks, one at a time, until the command ends. `answer` gets the path of the hook's log. */
  async serve<T>(running: Promise<T>, answer: (log: string) => Promise<Answer>): Promise<T> {
    const ended = Promise.allSettled([running])
    try {
      while (!(await Promise.race([ended, setTimeout(POLL_MS)]))) {
        for (const call of this.#waiting(SUFFIX.question)) {
          this.#answered.add(call)
          // A hook must never read half an answer.
          writeFileSync(`${call}.part`, await answer(call + SUFFIX.log))
          renameSync(`${call}.part`, call + SUFFIX.answer)
        }
      }
    } catch (error) {
      // A hook whose folder is gone stops waiting.
      this.close()
      await ended
      throw error
    }
    return running
  }

  /** The logs of the runners that ended without asking. */
  unanswered(): string[] {
    return this.#waiting(SUFFIX.log).map((call) => call + SUFFIX.log)
  }

  close(): void {
    process.off('exit', this.#remove)
    this.#remove()
  }

  /** Oldest first. */
  #waiting(suffix: string): string[] {
    const names = readdirSync(this.folder).filter((name) => name.endsWith(suffix))
    const calls = names.sort().map((name) => join(this.folder, name.slice(0, -suffix.length)))
    return calls.filter((call) => !this.#answered.has(call))
  }
}
