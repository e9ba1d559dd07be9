import type { Run } from '../jest-like/run.ts'
import { keyOf, placeIn, type VitestMemo } from './files.ts'
import { describer, isSkipped, resultOf, suiteErrors, wasToRun } from './results.ts'
import type { Specification, TestCase, TestError, TestModule, Vitest } from './types.ts'

/** The error that Vitest gives a file when it may not write snapshots. Each key follows on a line of its own. */
const isObsolete = (error: TestError): boolean => String(error?.message).startsWith('Obsolete snapshots found')

const wasCutShort = (test: TestCase): boolean => wasToRun(test) && isSkipped(test)

/** The reporter that Gate adds. */
export class Observer {
  readonly #run: Run<VitestMemo>
  readonly #vitest: Vitest
  readonly #checksSnapshots: boolean
  #found: readonly Specification[] = []
  readonly #handedOut: Specification[] = []
  readonly #told = new Set<TestModule>()
  #otherExitCode: typeof process.exitCode
  #hasEnded = false

  /** To be made while the configuration is still the user's. */
  constructor(run: Run<VitestMemo>, vitest: Vitest) {
    this.#run = run
    this.#vitest = vitest
    this.#checksSnapshots = vitest.config.snapshotOptions.updateSnapshot === 'none'
  }

  onTestRunStart(files: readonly Specification[]): void {
    this.#found = files
    this.#run.plan(files.map((file) => placeIn(this.#vitest, file)))
  }

  handOut(files: Specification[]): Specification[] {
    this.#handedOut.push(...files)
    return files
  }

  /** One that is set before the run ends is not for a failed test. */
  noteExitCode(): void {
    this.#otherExitCode ||= process.exitCode
  }

  onTestModuleEnd(module: TestModule): void {
    // Only the end of the run tells a test that skipped itself from one that `bail` stopped.
    if (![...module.children.allTests()].some(wasCutShort)) this.#tell(module, false)
  }

  onTestRunEnd(modules: readonly TestModule[], errors: readonly TestError[], reason: string): void {
    const isInterrupted = reason === 'interrupted'
    this.#hasEnded = true
    for (const module of modules) this.#tell(module, isInterrupted)
    const ended = new Set(modules.map(keyOf))
    for (const file of this.#planned) if (!ended.has(keyOf(file))) this.#run.leave(placeIn(this.#vitest, file))
    for (const error of this.#vitest.config.dangerouslyIgnoreUnhandledErrors ? [] : errors)
      this.#run.problem('Vitest caught an error outside any test.', describer(this.#vitest)(error).trace)
    // From here on, the exit code shows what Gate has not been told of, such as a failed global teardown.
    if (this.#run.hasFailed || (this.#run.selection && this.#found.length === 0)) process.exitCode = this.#otherExitCode
  }

  explainExit(code: number, uncaught: string | undefined): void {
    if (uncaught) this.#run.problem('An uncaught exception ended Vitest.', uncaught)
    if (!this.#hasEnded) this.#run.problem(`Vitest exited with ${code} before it had run its tests.`)
  }

  order(): VitestMemo['order'] {
    const workers = new Map(Array.from(this.#told, (module) => [keyOf(module), module.diagnostic().concurrencyId]))
    return this.#planned.map(keyOf).map((key) => ({ key, worker: workers.get(key) || undefined }))
  }

  get #planned(): readonly Specification[] {
    return this.#handedOut.length > 0 ? this.#handedOut : this.#found
  }

  #tell(module: TestModule, isInterrupted: boolean): void {
    if (this.#told.has(module)) return
    this.#told.add(module)
    const place = placeIn(this.#vitest, module)
    const describe = describer(this.#vitest, module.project)
    const tests = [...module.children.allTests()]
    if (tests.length === 0 && module.errors().length > 0) {
      const failures = module.errors().map(describe)
      this.#run.results([{ type: 'result', ...place, name: module.task.name, outcome: 'unloaded', failures }])
      return
    }

    const { blocked, stray } = suiteErrors(module, (suite) => suite.errors().filter((error) => !isObsolete(error)))
    const isLost = (test: TestCase) =>
      test.result().state === 'pending' || (isInterrupted && wasCutShort(test) && !blocked.has(test))
    const results = tests
      .filter((test) => !isLost(test))
      .map((test) => resultOf(place, test, describe, blocked.get(test)))
    this.#run.results(results)
    for (const error of stray) this.#run.problem(`${place.suite} failed outside its tests.`, describe(error).trace)

    const lost = tests.filter(isLost).map(({ fullName }) => fullName)
    const neverRan = tests.length === 0 && (isInterrupted || ['queued', 'pending'].includes(module.state()))
    if (lost.length > 0 || neverRan) this.#run.leave(place, lost)
    else if (this.#checksSnapshots) {
      const keys = module
        .errors()
        .filter(isObsolete)
        .flatMap(({ message = '' }) => message.trimEnd().split('\n· ').slice(1))
      this.#run.obsoleteSnapshots(place, keys, results, ' > ')
    }
  }
}
