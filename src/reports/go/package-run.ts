import type { Failure } from '../../model/attempts.ts'
import { enclosingNames } from '../../model/subtests.ts'
import { type Group, isFailed, type Test } from '../../model/test.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { milliseconds } from '../durations.ts'
import type { Intake } from '../intake.ts'
import { MOST_TESTS, tooManyTests } from '../reader.ts'
import { blameCrash, type Crash, type StartedTest } from './crash.ts'
import type { GoEvent } from './events.ts'
import { GoOutput, isFraming } from './output.ts'

const CRASH_START = /^(?:panic: |fatal error: |SIG[A-Z]+: )|panic: test timed out after /
const CRASH_TRACE_LENGTH = 1_000_000
/** Go 1.19 misses a result that follows output with no final newline. */
const SWALLOWED_RESULT = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)\n$/

interface GoTest extends StartedTest {
  elapsed: number | undefined
  /** Under `-count`, one failure is enough. */
  hasFailed: boolean
  output: GoOutput | undefined
}

/** One run of one test binary. */
export class PackageRun {
  readonly name: string
  readonly group: Group
  didNotBuild = false
  readonly #intake: Intake
  readonly #tests = new Map<string, GoTest>()
  readonly #output: Excerpt
  #latest: GoTest | undefined
  /** The bare PASS or FAIL line was printed, so the binary outlived its tests. */
  #endedNormally = false
  /** Failed tests, in the order of their `--- FAIL` lines. */
  readonly #failedInOrder: string[] = []
  /** What may be a crash. Tests can print a `panic:` line and go on, so only the way the package ends proves it. */
  #crash: (Omit<Crash, 'trace'> & { trace: Excerpt; hasGoroutine: boolean }) | undefined

  constructor(intake: Intake, name: string) {
    this.#intake = intake
    this.name = name
    this.group = { ...intake.group(name), isGoPackage: true }
    this.#output = intake.output()
  }

  testEvent(action: string, name: string, event: GoEvent): void {
    let test = this.#latest?.name === name ? this.#latest : this.#tests.get(name)
    if (action === 'run') {
      this.#crash = undefined
      this.#endedNormally = false
      test ??= this.#start(name)
      test.state = 'running'
    }
    // Go 1.19 takes a printed `--- FAIL: TestGhost` for a result, but only a real test has a `run`.
    if (!test && /^Benchmark/.test(name) && action === 'fail') test = this.#start(name)
    this.#latest = test
    if (action === 'output') this.#testOutput(test, event.Output ?? '')
    else if (!test) return
    else if (action === 'pause') test.state = 'paused'
    else if (action === 'cont') test.state = 'running'
    else if (action === 'pass' || action === 'bench') this.#settle(test, 'passed', event.Elapsed)
    else if (action === 'skip') this.#settle(test, 'skipped', event.Elapsed)
    else if (action === 'fail') this.#settle(test, 'failed', event.Elapsed)
  }

  packageOutput(text: string): void {
    if (text === 'PASS\n' || text === 'FAIL\n') {
      this.#endedNormally = true
      this.#crash = undefined
    } else if (text.startsWith('ok ')) this.group.cached = text.includes('\t(cached)')
    else if (text.startsWith('FAIL\t')) this.didNotBuild = /\[(build|setup) failed\]/.test(text)
    else {
      this.#watchForCrash(text, undefined)
      this.#output.add(text)
    }
  }

  /** The package's tests. `hasPassed` is undefined when the stream ended before the package did. */
  finish(hasPassed: boolean | undefined): Test[] {
    const hasDied = hasPassed === false && !this.#endedNormally
    const crash = this.#crash && { ...this.#crash, trace: this.#crash.trace.text() }
    const blamed = hasDied ? blameCrash(this.#intake, [...this.#tests.values()], crash) : new Map<string, Failure>()
    const failedThroughCrash = new Set([...blamed.keys()].flatMap(enclosingNames))
    const tests = Array.from(this.#tests.values(), (test) => {
      // A benchmark gets no result unless it fails.
      const isDone = hasPassed || (this.#endedNormally && test.name.startsWith('Benchmark'))
      if (isDone && (test.state === 'running' || test.state === 'paused')) test.state = 'passed'
      if (failedThroughCrash.has(test.name)) test.hasFailed = true
      return this.#toTest(test, blamed.get(test.name), failedThroughCrash.has(test.name))
    })

    const subject = `The Go package ${this.name}`
    const isUnexplained = hasDied ? blamed.size === 0 : !tests.some(isFailed) || crash !== undefined
    if (hasPassed === undefined) {
      this.#intake.problem(
        'incomplete-run',
        `${subject} has no result: ${this.#intake.report.label} ends before it does.`,
      )
    } else if (!hasPassed && isUnexplained) {
      const output = crash ? this.#intake.trace().add(crash.trace) : this.#output
      this.#intake.problem('package-failure', `${subject} failed outside any test.`, output.text())
    }
    return tests
  }

  #start(name: string): GoTest {
    if (this.#tests.size >= MOST_TESTS) throw tooManyTests()
    const test: GoTest = { name, state: 'running', elapsed: undefined, hasFailed: false, output: undefined }
    this.#tests.set(name, test)
    return test
  }

  #settle(test: GoTest, state: 'passed' | 'skipped' | 'failed', elapsed: number | undefined): void {
    test.state = state
    test.elapsed = elapsed
    test.hasFailed ||= state === 'failed'
    if (!test.hasFailed) test.output = undefined
  }

  #testOutput(test: GoTest | undefined, text: string): void {
    if (isFraming(text)) {
      if (test && text.includes('--- FAIL: ')) this.#failedInOrder.push(test.name)
      return
    }
    this.#watchForCrash(text, test?.name)
    if (!test) return
    test.output ??= new GoOutput(this.#intake)
    test.output.add(text)
    const [, result, name] = SWALLOWED_RESULT.exec(text) ?? []
    if (name === test.name) {
      this.#settle(test, result === 'FAIL' ? 'failed' : result === 'SKIP' ? 'skipped' : 'passed', undefined)
    } else if (text.includes(' ns/op') && test.name.startsWith('Benchmark')) test.state = 'passed'
  }

  #watchForCrash(text: string, filedUnder: string | undefined): void {
    const isTimeout = text.includes('panic: test timed out')
    if (CRASH_START.test(text) && (isTimeout || !this.#crash?.hasGoroutine)) {
      const trace = this.#intake.excerpt(CRASH_TRACE_LENGTH, 0)
      this.#crash = { trace, filedUnder, failedBefore: this.#failedInOrder.slice(-50), hasGoroutine: false }
    }
    if (!this.#crash) return
    this.#crash.trace.add(text)
    this.#crash.hasGoroutine ||= text.startsWith('goroutine ')
  }

  #toTest(test: GoTest, crash: Failure | undefined, hasCrashedSubtest: boolean): Test {
    const durationMs = milliseconds((test.elapsed ?? Number.NaN) * 1000)
    const found = { group: this.group, suite: this.name, name: test.name, durationMs }
    if (!crash && !test.hasFailed) {
      return this.#intake.quiet(found, test.state === 'passed' || test.state === 'skipped' ? test.state : 'not-run')
    }
    const stdout = test.output?.text() ?? ''
    const own = test.output?.failures() ?? []
    const failures = crash && !hasCrashedSubtest ? [crash, ...own] : own
    return this.#intake.failing(found, { kind: crash ? 'crashed' : 'failed', role: 'go-test', failures, stdout })
  }
}
