import { type FailedAttempt, PASS } from '../../model/attempts.ts'
import type { Group, Test } from '../../model/test.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { secondsToMs } from '../durations.ts'
import { ownMessage, withoutRuntimeFrames } from '../failure-text.ts'
import { crashInOutput } from '../go/crash.ts'
import { GoOutput } from '../go/output.ts'
import { type Case, type Intake, MOST_FAILURES_A_TEST } from '../intake.ts'
import type { Attributes, TextSink } from '../xml.ts'
import { isCrash, isLoadError, leadingDeclaration } from './junit-writers.ts'

interface Element {
  /** `final`: it stands. `rerun`: another try that failed too. `flaky`: a try before one that passed. */
  attempt: 'final' | 'rerun' | 'flaky'
  isError: boolean
  attributes: Attributes
  text: Excerpt | GoOutput
}

const FAILURE_TAGS = new Map<string, Element['attempt']>([
  ['failure', 'final'],
  ['error', 'final'],
  ['rerunFailure', 'rerun'],
  ['rerunError', 'rerun'],
  ['flakyFailure', 'flaky'],
  ['flakyError', 'flaky'],
])
const FAILED_STATUS = /^(fail(ed|ure)?|(hook_)?error(ed)?|broken|crashed|timed?[ _-]?out)$/i
const SKIPPED_STATUS =
  /^(disabled|not[ _-]?(run|executed)|untested\w*|inconclusive|skip(ped)?|suppressed|ignored|pending)$/i
const GO_OUTPUT = /^ *=== RUN |^ *--- FAIL: |^ {4,}\w+_test\.go:\d+: /m

/** One `<testcase>`, while it is being read. */
export class JunitCase {
  readonly attributes: Attributes
  /** Its failure holds the plain output of `go test`, as gotestsum and go-junit-report write it. */
  #hasGoOutput = false
  readonly #intake: Intake
  #elements: Element[] | undefined
  #declaration: { file: string; line: string } | undefined
  #skipped: Attributes | undefined
  #stdout: Excerpt | undefined
  #stderr: Excerpt | undefined

  constructor(intake: Intake, attributes: Attributes) {
    this.#intake = intake
    this.attributes = attributes
  }

  get showsFailure(): boolean {
    return this.#elements !== undefined || this.#says(FAILED_STATUS)
  }

  open(tag: string, attributes: Attributes): TextSink | undefined {
    if (tag === 'system-out') return (this.#stdout ??= this.#intake.output())
    if (tag === 'system-err') return (this.#stderr ??= this.#intake.output())
    if (tag === 'skipped') this.#skipped = attributes
    const attempt = FAILURE_TAGS.get(tag)
    if (!attempt) return undefined
    const text = attributes.message === 'Failed' ? new GoOutput(this.#intake) : this.#intake.trace()
    this.#elements ??= []
    // Past the limit the last place is reused, so that a final failure is never the one left out.
    const place = Math.min(this.#elements.length, MOST_FAILURES_A_TEST)
    if (this.#elements[place]?.attempt !== 'final') {
      this.#elements[place] = { attempt, isError: tag === 'error', attributes, text }
    }
    return text
  }

  toTest(group: Group, suiteName: string): Test {
    const { name = '', classname = '', time } = this.attributes
    const found: Case = { group, suite: classname, name, durationMs: secondsToMs(time) }
    if (this.showsFailure && this.#skipped?.type !== 'todo') return this.#failing(found, suiteName)
    if (this.#skipped?.message === 'Unable to find executable') {
      this.#intake.problem('suite-failure', `CTest could not find the program of the test "${name}".`)
    }
    return this.#intake.quiet(found, this.#skipped || this.#says(SKIPPED_STATUS) ? 'skipped' : 'passed')
  }

  #says(outcome: RegExp): boolean {
    const { status, result } = this.attributes
    return (status !== undefined && outcome.test(status)) || (result !== undefined && outcome.test(result))
  }

  #failing(found: Case, suiteName: string): Test {
    const elements = this.#elements ?? []
    const finals = elements.filter(({ attempt }) => attempt === 'final')
    const retried = elements.filter(({ attempt }) => attempt !== 'final').map((element) => this.#attempt([element]))
    const isRecovered = elements.length > 0 && elements.every(({ attempt }) => attempt === 'flaky')
    // Writers put first the attempt that speaks for the test, and Gate shows the latest.
    const failed = [...(finals.length > 0 || retried.length === 0 ? [this.#attempt(finals)] : []), ...retried].reverse()
    const latest = failed.at(-1)
    const text = this.#hasGoOutput ? latest?.stdout : latest?.failures[0]?.trace
    const isLoad = isLoadError(found, finals[0]?.attributes.message ?? '', text ?? '')
    const { file, line } = this.#declaration ?? this.attributes
    return this.#intake.tried(found, isRecovered ? [...failed, PASS] : failed, {
      role: isLoad ? 'load-error' : this.#hasGoOutput ? 'go-test' : 'test',
      file,
      // pytest alone counts lines from 0.
      line: line && /^\d+$/.test(line) ? Number(line) + (suiteName === 'pytest' ? 1 : 0) || undefined : undefined,
    })
  }

  #attempt(elements: Element[]): FailedAttempt {
    const failures = elements.flatMap((element) => this.#failures(element))
    const errored = elements.some(({ isError }) => isError)
    return this.#intake.failedAttempt({ failures, errored, stdout: this.#stdout?.text(), stderr: this.#stderr?.text() })
  }

  #failures({ attributes: { message = '', type = '' }, text }: Element): FailedAttempt['failures'] {
    const whole = text.text(withoutRuntimeFrames)
    const declaration = leadingDeclaration(type, whole)
    const trace = declaration?.rest ?? whole
    this.#declaration ??= declaration
    if (text instanceof GoOutput && GO_OUTPUT.test(trace)) {
      this.#hasGoOutput = true
      this.#stdout ??= this.#intake.output().add(trace)
      const crash = crashInOutput(this.#intake, trace)
      return crash ? [crash, ...text.failures()] : text.failures()
    }
    const own = ownMessage(message, trace, type)
    return [this.#intake.failure(own || (type.startsWith('test ') ? type : ''), trace, isCrash(own, type))]
  }
}
