import { isAmong } from '../orders.ts'
import type { Event, Named, Orders, Result, Thrown } from '../protocol.ts'
import { type MochaError, nameOf, type Options, type Runnable, type Runner, type Suite, testsIn } from './api.ts'

const thrownOf = ({ message, stack, name }: MochaError): Thrown => ({
  message: String(message ?? ''),
  trace: String(stack ?? ''),
  type: typeof name === 'string' ? name : undefined,
})

const isSame = (one: Named, other: Named): boolean =>
  one.file === other.file && one.suite === other.suite && one.name === other.name

/** It has no outcome until it ends. */
type Current = Named & Partial<Pick<Result, 'outcome' | 'ms' | 'errored'>> & { failures: Thrown[]; retried: Thrown[] }

/** Turns a runner's events into Gate's. A test's result is held until the next begins, since its hooks may yet fail it. */
export class Observer {
  /** How many of the failures that Mocha counts are those of tests. */
  testFailures = 0
  /** The messages of the uncaught exceptions that Mocha blamed on a test. */
  readonly uncaught: string[] = []
  readonly #send: (event: Event) => void
  readonly #options: Options
  readonly #orders: Orders | undefined
  #isParallel = false
  /** Those that have not begun. Under `--parallel` they are not known. */
  #waiting = new Set<Runnable>()
  #current: Current | undefined
  #bails = false
  #mayHaveStopped = false
  /** Whether `isCutShort` can tell yet. */
  #knowsTests = false

  constructor(send: (event: Event) => void, options: Options, orders: Orders | undefined) {
    this.#send = send
    this.#options = options
    this.#orders = orders
  }

  get isCutShort(): boolean {
    return !this.#knowsTests || (this.#isParallel ? this.#mayHaveStopped : this.#waiting.size > 0)
  }

  listen(runner: Runner, root: Suite): void {
    this.#isParallel = runner.isParallelMode()
    runner
      .on('start', () => {
        this.#knowsTests = !this.#isParallel
        this.#waiting = new Set(testsIn(root, this.#options))
        this.#send({ type: 'expected', tests: Array.from(this.#waiting, nameOf) })
      })
      // A worker's copy of a suite has this field in place of `bail()`.
      .on('suite', ({ _bail }: { _bail?: boolean }) => (this.#bails ||= !this.#orders && _bail === true))
      .on('test', (test: Runnable) => test.currentRetry() > 0 || this.#begin(test))
      .on('retry', (_: Runnable, error: MochaError) => this.#current?.retried.push(thrownOf(error)))
      .on('pass', (test: Runnable) => this.#end(test, 'passed'))
      .on('pending', (test: Runnable) => this.#end(test, 'skipped'))
      .on('fail', (runnable: Runnable, error: MochaError) => this.#fail(runnable, error))
      .on('end', () => {
        this.#knowsTests = true
        this.#flush()
      })
  }

  /** The process is exiting before the run has ended. Tells whether a test was running. */
  interrupt(thrown: Thrown): boolean {
    const test = this.#current
    const wasRunning = test !== undefined && !test.outcome
    if (wasRunning) Object.assign(test, { outcome: 'crashed', failures: [thrown] })
    this.#flush()
    return wasRunning
  }

  #begin(test: Runnable): Current {
    this.#flush()
    this.#waiting.delete(test)
    this.#send({ type: 'running', ...nameOf(test) })
    return (this.#current = { ...nameOf(test), failures: [], retried: [] })
  }

  /** A test that is skipped from the start has no event for its beginning. */
  #end(test: Runnable, outcome: Result['outcome']): Current {
    const current = this.#current && !this.#current.outcome ? this.#current : this.#begin(test)
    return Object.assign(current, { outcome: current.failures.length > 0 ? 'failed' : outcome, ms: test.duration })
  }

  #flush(): void {
    const test = this.#current
    this.#current = undefined
    if (test?.outcome) this.#send({ ...test, type: 'result', outcome: test.outcome })
  }

  #fail(runnable: Runnable, error: MochaError): void {
    const thrown = thrownOf(error)
    // After a failed hook, or a test that fails once it has passed, Mocha leaves tests out.
    this.#mayHaveStopped ||= this.#bails || runnable.type !== 'test' || this.#current?.outcome === 'passed'
    if (!this.#isStray(runnable, error) && this.#blame(runnable, thrown)) {
      this.testFailures++
      if (error.uncaught) this.uncaught.push(thrown.message)
    } else {
      const message = `Mocha reports a failure that is no test's own: ${runnable.fullTitle().trim()}.`
      this.#send({ type: 'problem', message, output: thrown.trace || thrown.message })
    }
  }

  /** Mocha blames an uncaught exception on whichever test is running. One that moves to another test was never the first's. */
  #isStray(runnable: Runnable, { uncaught, message }: MochaError): boolean {
    const orders = this.#orders
    if (!uncaught || !Array.isArray(orders?.memo) || !orders.memo.includes(message)) return false
    return !isAmong(runnable.type === 'hook' && this.#current ? this.#current : nameOf(runnable), orders.tests)
  }

  /** Gives the failure to the tests that it belongs to. False if there are none. */
  #blame(runnable: Runnable, thrown: Thrown): boolean {
    const current = this.#current
    const fail = (test: Current) => {
      test.failures.push(thrown)
      Object.assign(test, { outcome: 'failed', errored: runnable.type === 'hook' })
    }
    if (runnable.type === 'test') {
      const isCurrent = current !== undefined && isSame(current, nameOf(runnable))
      if (isCurrent) fail(Object.assign(current, { ms: runnable.duration }))
      // `--forbid-pending` fails a test that has not begun.
      else if (runnable.isPending()) fail(this.#begin(runnable))
      return isCurrent || runnable.isPending()
    }

    const kind = /^"(before all|before each|after each)" hook/.exec(runnable.title)?.[1]
    // With this option Mocha goes on to fail the tests itself.
    if (kind?.startsWith('before') && this.#options.failHookAffectedTests) return true
    if (kind === 'before all') {
      const below = this.#isParallel ? [] : testsIn(runnable.parent as unknown as Suite)
      const waiting = below.filter((test) => this.#waiting.has(test))
      for (const test of waiting) test.isPending() ? this.#end(test, 'skipped') : fail(this.#begin(test))
      return waiting.some((test) => !test.isPending())
    }
    if (kind && current) fail(current)
    return kind !== undefined && current !== undefined
  }
}
