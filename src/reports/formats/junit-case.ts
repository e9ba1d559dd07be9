import type { Failure, Group, Test } from '../../model/test.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { secondsToMs } from '../durations.ts'
import { ownMessage, withoutRuntimeFrames } from '../failure-text.ts'
import { failuresInOutput } from '../go/test-output.ts'
import { type Case, type Intake, MOST_FAILURES_A_TEST } from '../intake.ts'
import type { Attributes } from '../xml.ts'
import { isCrash, isLoadError } from './junit-writers.ts'

interface Element {
  /** `final`: it stands. `rerun`: another try that failed too. `flaky`: a try before one that passed. */
  attempt: 'final' | 'rerun' | 'flaky'
  isError: boolean
  attributes: Attributes
  text: Excerpt
}

const FAILURE_TAGS = new Map<string, Element['attempt']>([
  ['failure', 'final'],
  ['error', 'final'],
  ['rerunFailure', 'rerun'],
  ['rerunError', 'rerun'],
  ['flakyFailure', 'flaky'],
  ['flakyError', 'flaky'],
])
const FAILED_STATUS = /^(fail(ed|ure)?|error(ed)?)$/i
const SKIPPED_STATUS = /^(disabled|notrun|skip(ped)?|suppressed|ignored|pending)$/i
const GO_OUTPUT = /^ *=== RUN |^ *--- FAIL: |^ {4,}\w+_test\.go:\d+: /m

/** One `<testcase>`, while it is being read. */
export class JunitCase {
  readonly attributes: Attributes
  /** Its failure holds the plain output of `go test`, as gotestsum and go-junit-report write it. */
  hasGoOutput = false
  readonly #intake: Intake
  #elements: Element[] | undefined
  #skipped: Attributes | undefined
  #stdout: Excerpt | undefined
  #stderr: Excerpt | undefined

  constructor(intake: Intake, attributes: Attributes) {
    this.#intake = intake
    this.attributes = attributes
  }

  get showsFailure(): boolean {
    const { status } = this.attributes
    return this.#elements !== undefined || (status !== undefined && FAILED_STATUS.test(status))
  }

  open(tag: string, attributes: Attributes): Excerpt | undefined {
    if (tag === 'system-out') return (this.#stdout ??= this.#intake.output())
    if (tag === 'system-err') return (this.#stderr ??= this.#intake.output())
    if (tag === 'skipped') this.#skipped = attributes
    const attempt = FAILURE_TAGS.get(tag)
    if (!attempt) return undefined
    const text = this.#intake.trace()
    this.#elements ??= []
    // Past the limit the last place is reused, so that a final failure is never the one left out.
    const place = Math.min(this.#elements.length, MOST_FAILURES_A_TEST)
    if (this.#elements[place]?.attempt !== 'final') {
      this.#elements[place] = { attempt, isError: tag === 'error', attributes, text }
    }
    return text
  }

  toTest(group: Group, suiteName: string): Test {
    const { name = '', classname = '', time, status, result } = this.attributes
    const found: Case = { group, suite: classname, name, durationMs: secondsToMs(time) }
    if (this.showsFailure && this.#skipped?.type !== 'todo') return this.#failing(found, suiteName)
    if (this.#skipped?.message === 'Unable to find executable') {
      this.#intake.problem('suite-failure', `CTest could not find the program of the test "${name}".`)
    }
    const isSkipped =
      this.#skipped || (status && SKIPPED_STATUS.test(status)) || (result && SKIPPED_STATUS.test(result))
    return this.#intake.quiet(found, isSkipped ? 'skipped' : 'passed')
  }

  #failing(found: Case, suiteName: string): Test {
    const elements = this.#elements ?? []
    const finals = elements.filter(({ attempt }) => attempt === 'final')
    const others = elements.filter(({ attempt }) => attempt !== 'final')
    const failures = [...finals, ...others].flatMap((element) => this.#failures(element))
    const isRecovered = elements.length > 0 && elements.every(({ attempt }) => attempt === 'flaky')
    const { file, line } = this.attributes
    const outcome = isRecovered ? 'recovered' : failures[0]?.crash ? 'crashed' : 'failed'
    return this.#intake.failing(found, outcome, {
      role: isLoadError(found, finals[0]?.attributes.message, failures[0]?.trace ?? '') ? 'load-error' : 'test',
      failures,
      failedAttempts: others.length + (isRecovered ? 0 : 1),
      errored: finals.some(({ isError }) => isError),
      stdout: this.#stdout?.text() ?? '',
      stderr: this.#stderr?.text() ?? '',
      file,
      // pytest alone counts lines from 0.
      line: line && /^\d+$/.test(line) ? Number(line) + (suiteName === 'pytest' ? 1 : 0) || undefined : undefined,
    })
  }

  #failures({ attributes: { message = '', type = '' }, text }: Element): Failure[] {
    const trace = text.text(withoutRuntimeFrames)
    if (message === 'Failed' && GO_OUTPUT.test(trace)) {
      this.hasGoOutput = true
      this.#stdout ??= this.#intake.output().add(trace)
      return failuresInOutput(this.#intake, trace)
    }
    const own = ownMessage(message, trace, type)
    return [this.#intake.failure(own || (type.startsWith('test ') ? type : ''), trace, isCrash(own, type))]
  }
}
