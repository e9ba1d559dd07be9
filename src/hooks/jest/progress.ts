import type { CaseResult } from './types.ts'

const hasFailed = ({ status }: CaseResult): boolean => status === 'failed'

/** A file's attempts as they happen. Its final result leaves out those that were retried, and all if its process dies. */
export class Progress {
  /** The names of the tests that have started and not ended. */
  readonly running = new Set<string>()
  readonly #attempts = new Map<string, CaseResult[]>()

  add(attempt: CaseResult): void {
    this.running.delete(attempt.fullName)
    const attempts = this.#attempts.get(attempt.fullName) ?? []
    attempts.push(attempt)
    this.#attempts.set(attempt.fullName, attempts)
  }

  /** The attempts that failed before this last one. */
  before({ fullName, invocations = 1 }: CaseResult): CaseResult[] {
    return invocations > 1 ? (this.#attempts.get(fullName) ?? []).filter(hasFailed).slice(0, invocations - 1) : []
  }

  /** One for each name, since Jest starts a file again when its worker exits. A failure speaks for the others. */
  ended(): CaseResult[] {
    const ended = [...this.#attempts].filter(([name]) => !this.running.has(name))
    return ended.flatMap(([, attempts]) => attempts.find(hasFailed) ?? attempts.slice(0, 1))
  }
}
