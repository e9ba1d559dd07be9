import { hasFailed, type Test } from '../../model/test.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { foldAttempt, newTrial, retryOfLatest } from '../attempts.ts'
import type { Intake } from '../intake.ts'
import { type Reader, Unreadable } from '../reader.ts'
import { lineReader } from '../text.ts'
import { type GoEvent, parseEvent } from './events.ts'
import { PackageRun } from './package-run.ts'

/** Before Go 1.24, this plain line is all that the stream says of a package that does not build. */
export const PLAIN_BUILD_FAILURE = /^FAIL\s+(\S+) \[(?:build|setup) failed\]/m
/** Half of all lines only echo a `run` or a `pass` event, and are not worth parsing. */
const MERE_FRAMING = /,"Output":"(?:=== RUN| *--- PASS:) [^"]*"\}$/
const BROKEN_EVENT = /^\{\s*"(?:Time|Action|ImportPath)"/

/** `go test -json`: packages interleave, and a package may run again, as under gotestsum's reruns. */
class GoStream {
  readonly #intake: Intake
  readonly #running = new Map<string, PackageRun>()
  readonly #results = new Map<string, Test[]>()
  /** For each package, the top-level tests that passed in the first run of its latest trial. */
  readonly #passedFirst = new Map<string, Set<string>>()
  readonly #buildOutput = new Map<string | undefined, Excerpt>()
  readonly #plainOutput: Excerpt
  #latest: PackageRun | undefined
  #lineNumber = 0
  #brokenLine: number | undefined
  #isGo = false

  constructor(intake: Intake) {
    this.#intake = intake
    this.#plainOutput = intake.output()
  }

  line(line: string): void {
    this.#lineNumber++
    if (MERE_FRAMING.test(line)) return
    const event = parseEvent(line)
    if (event) {
      this.#event(event)
      return
    }
    const unbuilt = PLAIN_BUILD_FAILURE.exec(line)?.[1]
    if (unbuilt) this.#buildFailure(unbuilt, this.#plainOutput)
    else if (BROKEN_EVENT.test(line)) this.#brokenLine ??= this.#lineNumber
    else this.#plainOutput.add(`${line}\n`)
  }

  end(): void {
    for (const run of this.#running.values()) this.#finish(run, undefined)
    for (const tests of this.#results.values()) for (const test of tests) this.#intake.add(test)
    if (this.#brokenLine) {
      throw new Unreadable('malformed-report', `has a cut-off or damaged event at line ${this.#brokenLine}`)
    }
    if (!this.#isGo) throw new Unreadable('foreign', 'has no event of `go test -json`')
  }

  #event(event: GoEvent): void {
    const { Action: action, Package: name = '', Test: test } = event
    this.#isGo = true
    if (action === 'build-output') {
      const output = this.#buildOutput.get(event.ImportPath) ?? this.#intake.trace()
      this.#buildOutput.set(event.ImportPath, output.add(event.Output ?? ''))
      return
    }
    if (action === 'build-fail') return

    let run = this.#latest?.name === name ? this.#latest : this.#running.get(name)
    if (run && action === 'start') this.#finish(run, undefined)
    if (!run || action === 'start') {
      run = new PackageRun(this.#intake, name)
      this.#running.set(name, run)
    }
    this.#latest = run
    if (test) run.testEvent(action, test, event)
    else if (action === 'output') run.packageOutput(event.Output ?? '')
    else if (action === 'pass' || action === 'skip' || action === 'fail') this.#finish(run, event)
  }

  #finish(run: PackageRun, result: GoEvent | undefined): void {
    this.#running.delete(run.name)
    this.#latest = undefined
    if (result?.FailedBuild || (result?.Action === 'fail' && run.didNotBuild)) {
      this.#buildFailure(run.name, this.#buildOutput.get(result.FailedBuild) ?? this.#plainOutput)
      return
    }
    const tests = run.finish(result && result.Action !== 'fail')
    const earlier = this.#results.get(run.name)
    this.#results.set(run.name, earlier ? this.#folded(run.name, earlier, tests) : tests)
    this.#note(run.group.name, !result || result.Action === 'fail' || tests.some(hasFailed))
  }

  /** A retry leaves out what has passed. A run that does not, as in a loop over databases, must pass by itself. */
  #folded(name: string, earlier: Test[], later: Test[]): Test[] {
    const passedIn = (tests: Test[]) =>
      new Set(tests.filter((test) => test.outcome === 'passed' && !test.name.includes('/')).map((test) => test.name))
    const passedFirst = this.#passedFirst.get(name) ?? passedIn(earlier)
    const { repeats } = this.#intake
    const isTrial = repeats === 'trials' || (repeats === 'auto' && later.some((test) => passedFirst.has(test.name)))
    this.#passedFirst.set(name, isTrial && passedIn(later).size > 0 ? passedIn(later) : passedFirst)
    return foldAttempt(earlier, later, isTrial ? newTrial : retryOfLatest)
  }

  #note(name: string, hasFailed: boolean): void {
    const { goPackages } = this.#intake
    if (hasFailed || !goPackages.has(name)) goPackages.set(name, hasFailed ? 'failed' : 'passed')
  }

  #buildFailure(name: string, output: Excerpt): void {
    this.#isGo = true
    this.#note(this.#intake.group(name).name, true)
    this.#intake.problem('build-failure', `The Go package ${name} did not build.`, output.text())
  }
}

export function goReader(intake: Intake): Reader {
  const stream = new GoStream(intake)
  return lineReader(
    (line) => stream.line(line),
    () => stream.end(),
  )
}
