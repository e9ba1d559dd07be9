import { atExit } from '../at-exit.ts'
import type { Line } from '../line.ts'
import { hasOption, valuesOf } from '../options.ts'
import { unfinishedAfter } from '../orders.ts'
import type { Result } from '../protocol.ts'
import { type Config, nameOf, type Suite, type TestError } from './api.ts'
import { catalogueOf, type Memo } from './catalogue.ts'
import { resultOf, teardownProblems, thrownOf } from './results.ts'

const STOPPED_EARLY = /^Testing stopped early after \d+ maximum allowed failures/
const OPTIONS_FOR_PEOPLE = ['-c', '--config', '--tsconfig', '--browser', '--timeout', '--project']

/** One run of `playwright test`, as a reporter sees it. */
export class DrivenRun {
  readonly #line: Line
  readonly #args: readonly string[]
  #begun: { config: Config; root: Suite } | undefined
  #memo: Memo | undefined
  #hasFailedTest = false
  #isCutShort = true

  /** `memo`: the one that the orders were carried out with. */
  constructor(line: Line, args: readonly string[], memo: Memo | undefined) {
    this.#memo = memo
    this.#line = line
    this.#args = args
    const options = OPTIONS_FOR_PEOPLE.flatMap((name) =>
      valuesOf(args, name).flatMap((value) => (name.startsWith('--') ? `${name}=${value}` : [name, value])),
    )
    const argv = [process.execPath, ...process.execArgv, process.argv[1] ?? '', ...args]
    line.start('playwright', ['npx', 'playwright', 'test', ...options], argv)
    atExit((code, uncaught) => this.#settle(code, uncaught))
  }

  /** Playwright adds a reporter for the console only if none prints. */
  printsToStdio(): boolean {
    return false
  }

  onBegin(config: Config, root: Suite): void {
    this.#begun = { config, root }
    this.#line.send({ type: 'expected', tests: root.allTests().map(nameOf) })
  }

  onError(error: TestError): void {
    const { message, trace } = thrownOf(error)
    if (!STOPPED_EARLY.test(message)) this.#problem('Playwright failed outside any test.', trace)
  }

  /** Only now are outcomes final: a retry of a serial group repeats tests that have passed. */
  onEnd(): void {
    if (!this.#begun) return
    const { config, root } = this.#begun
    const tests = root.allTests()
    this.#memo ??= { catalogue: catalogueOf(root), seed: config.metadata.shuffleSeed }
    const results = tests.map(resultOf).filter((result): result is Result => result !== undefined)
    for (const event of [...results, ...tests.flatMap(teardownProblems)]) this.#line.send(event)
    this.#hasFailedTest = results.some(({ outcome }) => outcome === 'failed')
    this.#isCutShort = results.length < tests.length
    const forbidsFlaky = config.failOnFlakyTests || hasOption(this.#args, '--fail-on-flaky-tests')
    if (forbidsFlaky && !this.#line.orders && tests.some((test) => test.outcome() === 'flaky'))
      this.#problem('A test passed only when Playwright retried it, and failOnFlakyTests is on.')
  }

  #problem(message: string, output?: string): void {
    this.#line.send({ type: 'problem', message, output })
  }

  #settle(exit: number, uncaught: string | undefined): number {
    const { orders } = this.#line
    if (uncaught) this.#problem('Playwright ended with an uncaught exception.', uncaught)
    const unfinished = unfinishedAfter(orders, this.#isCutShort)
    return this.#line.settle({ exit, unfinished, memo: this.#memo }, exit === 1 && this.#hasFailedTest ? 0 : exit)
  }
}
