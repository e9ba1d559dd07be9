import { stripVTControlCharacters } from 'node:util'
import type { Run } from '../jest-like/run.ts'
import type { Place } from '../jest-like/selection.ts'
import { Progress } from './progress.ts'
import { resultOf, thrownFrom } from './results.ts'
import type { CaseResult, FileResult, GlobalConfig, Reporter, TestFile, Totals } from './types.ts'

/** The reporter that Gate adds. */
export class Observer implements Reporter {
  readonly #run: Run
  readonly #own: GlobalConfig
  readonly #placeOf: (file: TestFile) => Place
  /** A file that is in two projects is here twice. */
  #waiting: TestFile[] = []
  readonly #progress = new Map<string, Progress>()
  #lastToFail: Place | undefined
  #stage: 'running' | 'bailed' | 'complete' = 'running'

  /** `own`: the configuration as the user gave it. */
  constructor(run: Run, own: GlobalConfig, placeOf: (file: TestFile) => Place) {
    this.#run = run
    this.#own = own
    this.#placeOf = placeOf
  }

  plan(files: readonly TestFile[]): void {
    this.#waiting = [...files]
    this.#run.plan(files.map(this.#placeOf))
  }

  onTestCaseStart(file: TestFile, { fullName }: { fullName: string }): void {
    this.#progressOf(file).running.add(fullName)
  }

  onTestCaseResult(file: TestFile, attempt: CaseResult): void {
    this.#progressOf(file).add(attempt)
  }

  onTestFileResult(file: TestFile, result: FileResult): void {
    const index = this.#waiting.findIndex(({ path }) => path === file.path)
    if (index >= 0) this.#waiting.splice(index, 1)
    if (result.testResults.length > 0) this.#ran(file, result)
    else this.#didNotRun(file, result)
    if (!this.#waiting.some(({ path }) => path === file.path)) this.#progress.delete(file.path)
  }

  onRunComplete(_: unknown, { numFailedTests }: Totals): void {
    if (this.#own.bail > 0 && numFailedTests >= this.#own.bail && !this.#run.selection) this.#stage = 'bailed'
  }

  getLastError(): undefined {}

  /** Jest has run every file, and looked for snapshot files that have no test file. */
  complete({ snapshot }: Totals): void {
    if (this.#stage === 'running') this.#stage = 'complete'
    if (snapshot.filesRemoved > 0 && this.#checksSnapshots)
      this.#run.problem('Some snapshot files are obsolete.', snapshot.filesRemovedList?.join('\n'))
  }

  /** Accounts for the files that have no result. True if a test is why Jest exits early. */
  explainExit(code: number, uncaught: string | undefined): boolean {
    if (uncaught) this.#run.problem('An uncaught exception ended Jest.', uncaught)
    for (const file of this.#waiting) this.#run.leave(this.#placeOf(file))
    if (this.#stage === 'complete') return false
    if (this.#stage === 'bailed') {
      // Bailing skips the checks at the end of a run, and Jest makes them only if it has a file to run.
      if (this.#waiting.length === 0 && this.#lastToFail) this.#run.leave(this.#lastToFail)
      return true
    }
    const how = `The process exited with ${code} while this test was running.`
    const crashes = [...this.#progress.keys()].filter((path) => this.#died({ path }, how))
    if (crashes.length === 0) this.#run.problem(`Jest exited with ${code} before it had run its tests.`)
    return crashes.length > 0
  }

  get #checksSnapshots(): boolean {
    return this.#own.updateSnapshot !== 'all'
  }

  #progressOf({ path }: TestFile): Progress {
    const progress = this.#progress.get(path) ?? new Progress()
    this.#progress.set(path, progress)
    return progress
  }

  #ran(file: TestFile, { testResults, testExecError, snapshot }: FileResult): void {
    const place = this.#placeOf(file)
    const results = testResults.map((test) => resultOf(place, test, this.#progressOf(file).before(test)))
    this.#run.results(results)
    if (testExecError) this.#failedOutsideTests(place, testExecError.stack || testExecError.message)
    const hasFailure = results.some(({ outcome }) => outcome === 'failed')
    if (hasFailure) this.#lastToFail = place
    if (!this.#checksSnapshots) return
    if (snapshot.unchecked > 0) this.#run.obsoleteSnapshots(place, snapshot.uncheckedKeys, results, ': ')
    if (snapshot.unmatched > 0 && !hasFailure) this.#run.problem(`A snapshot of ${place.suite} does not match.`)
  }

  #didNotRun(file: TestFile, { testExecError: error, failureMessage }: FileResult): void {
    const place = this.#placeOf(file)
    const text = error?.stack || error?.message || failureMessage || ''
    if (this.#died(file, text)) return
    if (this.#progressOf(file).ended().length > 0) this.#failedOutsideTests(place, text)
    else {
      // Only the formatted message has the place of a syntax error.
      const failures = [thrownFrom(failureMessage?.replace(/^.*Test suite failed to run.*\n+/, '') ?? text)]
      this.#run.results([{ type: 'result', ...place, name: place.suite, outcome: 'unloaded', failures }])
    }
  }

  /** Gives Gate what is known of a file that was cut short. True if a test was running. */
  #died(file: TestFile, how: string): boolean {
    const place = this.#placeOf(file)
    const progress = this.#progressOf(file)
    const crashed = { type: 'result', ...place, outcome: 'crashed' } as const
    this.#run.results([
      ...progress.ended().map((test) => resultOf(place, test)),
      ...Array.from(progress.running, (name) => ({ ...crashed, name, failures: [thrownFrom(how)] })),
    ])
    if (progress.running.size > 0) this.#run.leave(place)
    return progress.running.size > 0
  }

  #failedOutsideTests({ suite }: Place, text: string): void {
    this.#run.problem(`${suite} failed outside its tests.`, stripVTControlCharacters(text))
  }
}
