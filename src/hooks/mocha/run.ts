import { atExit } from '../at-exit.ts'
import type { Line } from '../line.ts'
import { withoutOptions } from '../options.ts'
import { unfinishedAfter } from '../orders.ts'
import type { Event } from '../protocol.ts'
import type { Mocha, MochaClass, Runner } from './api.ts'
import { HOOK_OPTION } from './fork.ts'
import { instructWorkers, prune } from './obey.ts'
import { Observer } from './observer.ts'

const NOT_FOR_PEOPLE = {
  valued: '-g --grep -f --fgrep -R --reporter -O --reporter-option --reporter-options'.split(' '),
  flags: ['-i', '--invert'],
}

/** One run of Mocha's command line, from the loading of its files to its exit. */
export class DrivenRun {
  readonly #line: Line
  readonly #mocha: Mocha
  readonly #observer: Observer
  readonly #unsent: Event[] = []
  /** Mocha's count, once it has ended. */
  #failures: number | undefined
  #hasProblem = false

  constructor(line: Line, mocha: Mocha) {
    this.#line = line
    this.#mocha = mocha
    this.#observer = new Observer((event) => this.#send(event), mocha.options, line.orders)
    // The files stay, since a test may need another's root hooks.
    const args = [...process.execArgv.filter((one) => one !== HOOK_OPTION), ...process.argv.slice(2)]
    line.start('mocha', ['npx', 'mocha', ...withoutOptions(args, NOT_FOR_PEOPLE)])
    atExit((code, uncaught) => this.#settle(code, uncaught))
  }

  /** Reports the error that `work` fails with, and passes it on. */
  watch<T>(work: Promise<T>, message: string): Promise<T> {
    return work.catch((error) => {
      this.#problem(message, String(error?.stack ?? error))
      throw error
    })
  }

  run({ reporters }: MochaClass, run: Mocha['run'], exit: (failures: number) => void): Runner {
    const mocha = this.#mocha
    const { orders, scratch } = this.#line
    if (orders) {
      mocha.reporter(reporters.Base)
      mocha.options.failZero = false
      if (mocha.options.parallel) instructWorkers(mocha, orders, scratch)
    }
    // Before version 12, Mocha loses this failure, and its count of the others with it.
    const tearDown = mocha.runGlobalTeardown.bind(mocha)
    mocha.runGlobalTeardown = (...args) => this.watch(tearDown(...args), "Mocha's global teardown failed.")
    const runner = run.call(mocha, (failures) => {
      this.#failures = failures
      // Mocha exits as if the tests had passed, so that any other cause shows in the code. `settle` puts them back.
      exit(Math.max(0, failures - this.#observer.testFailures))
    })
    if (orders) runner.on('start', () => prune(mocha.suite, orders))
    this.#observer.listen(runner, mocha.suite)
    return runner
  }

  #problem(message: string, output: string | undefined): void {
    this.#hasProblem = true
    this.#send({ type: 'problem', message, output })
  }

  /** The tests share this process, and mock-fs refuses real files while it is on. */
  #send(...events: Event[]): void {
    this.#unsent.push(...events)
    try {
      this.#line.send(...this.#unsent)
      this.#unsent.length = 0
    } catch {
      // They go with the next event.
    }
  }

  #settle(code: number, uncaught: string | undefined): number {
    const observer = this.#observer
    const death = { message: `The process exited with ${code} while this test was running.`, trace: uncaught ?? '' }
    const hasCrashed = observer.interrupt(death)
    // Some projects end with `process.exit` in their last hook, or in their reporter.
    const hasLeftEarly = this.#failures === undefined && observer.isCutShort
    if (hasLeftEarly && !hasCrashed && !this.#hasProblem)
      this.#problem(`Mocha exited with ${code} before it had run its tests.`, uncaught)
    this.#line.send(...this.#unsent)
    const unfinished = unfinishedAfter(this.#line.orders, hasCrashed || observer.isCutShort)
    const exit = Math.max(code, hasCrashed || this.#hasProblem ? 1 : 0, this.#codeForFailures())
    return this.#line.settle({ exit, unfinished, memo: observer.uncaught }, hasCrashed ? 0 : code)
  }

  #codeForFailures(): number {
    if (this.#mocha.options.passOnFailingTestSuite) return 0
    const failures = this.#failures ?? this.#observer.testFailures
    return Math.min(failures, process.argv.includes('--posix-exit-codes') ? 1 : 255)
  }
}
