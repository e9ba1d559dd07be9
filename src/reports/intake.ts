import type { Attempt, FailedAttempt, Failure } from '../model/attempts.ts'
import { endOfOutput, OUTPUT_BYTES } from '../model/output.ts'
import { blocker, type Problem, type ProblemKind } from '../model/problem.ts'
import { type Declaration, type Group, type QuietTest, type Test, type TriedTest, withAttempts } from '../model/test.ts'
import { Excerpt } from '../redact/excerpt.ts'
import type { Redactor } from '../redact/redactor.ts'
import { MOST_TESTS, tooManyTests } from './reader.ts'

const MESSAGE_LENGTH = 2000
const TRACE_END_LENGTH = 8192

/** Past this many failures with text, the rest keep only a line or two, so that memory stays bounded. */
const MOST_DETAILED_FAILURES = 10_000
const BRIEF_LENGTH = 200
export const MOST_FAILURES_A_TEST = 100

/** What a reader knows of a test. */
export interface Case {
  group: Group
  suite: string
  name: string
  durationMs: number | undefined
}

/** What a reader knows of one failed attempt. `stdout` and `stderr` must come from excerpts. */
export type Failed = Partial<Omit<FailedAttempt, 'trial'>>

/**
 * How a test's later entries are read. `auto`: as its format says. `retries`: namesakes in one suite are attempts.
 * `trials`: each later run of a Go package must pass too.
 */
export type Repeats = 'auto' | 'retries' | 'trials'

/** A slice of a string keeps the whole chunk that it came from alive; a copy does not. */
const detach = (text: string): string => (text.length < 13 ? text : ` ${text}`.slice(1))

/** The one door through which a report's text enters: here it is redacted, cut to size and counted. */
export class Intake {
  /** The report being read: its absolute path, and how messages name it. */
  report = { path: '', label: '' }
  /** A report said that it has no tests on purpose. */
  skippedOnPurpose = false
  readonly tests: Test[] = []
  readonly problems: Problem[] = []
  readonly goPackages = new Map<string, 'passed' | 'failed'>()
  readonly repeats: Repeats
  readonly #redactor: Redactor
  #testCount = 0
  #failureCount = 0
  #lastSuite = { raw: '', clean: '' }

  constructor(redactor: Redactor, repeats: Repeats) {
    this.#redactor = redactor
    this.repeats = repeats
  }

  /** For text that ends where a line does, so that no secret is cut in two. */
  clean(text: string): string {
    return this.#redactor.clean(text)
  }

  group(name: string, file?: string): Group {
    const report = this.report.path
    return { name: this.#name(name), isGoPackage: false, file: file && this.#name(file), report, cached: false }
  }

  /** Collects a failure's own text. Some languages put the deepest frame first, others last. */
  trace(): Excerpt {
    const length = this.#isBrief() ? BRIEF_LENGTH : TRACE_END_LENGTH
    return this.excerpt(length, length)
  }

  /** Collects captured output. */
  output(): Excerpt {
    return this.excerpt(0, this.#isBrief() ? BRIEF_LENGTH : OUTPUT_BYTES)
  }

  excerpt(headLength: number, tailLength: number): Excerpt {
    return new Excerpt(this.#redactor, headLength, tailLength)
  }

  /** `trace` must come from an excerpt, which has redacted it. */
  failure(message: string, trace: string, crash = false): Failure {
    this.#failureCount++
    const kept = this.excerpt(this.#isBrief() ? BRIEF_LENGTH : MESSAGE_LENGTH, 0).add(message)
    return { message: detach(kept.text().trim()), trace: detach(trace), crash }
  }

  quiet({ group, suite, name, durationMs }: Case, outcome: QuietTest['outcome']): Test {
    return this.#admit({ group, suite: this.#suite(suite), name: this.#name(name), durationMs, outcome }, name)
  }

  failedAttempt({ kind, failures = [], errored = false, stdout = '', stderr = '' }: Failed): FailedAttempt {
    return {
      kind: kind ?? (failures[0]?.crash ? 'crashed' : 'failed'),
      trial: 0,
      failures,
      errored,
      stdout: detach(endOfOutput(stdout)),
      stderr: detach(endOfOutput(stderr)),
    }
  }

  tried(
    { group, suite, name, durationMs }: Case,
    attempts: Attempt[],
    { role, file, line }: Partial<Declaration>,
  ): TriedTest {
    const test = {
      group,
      suite: this.#suite(suite),
      name: this.#name(name),
      durationMs,
      file: file && this.#name(file),
      line,
      role,
    }
    return this.#admit(withAttempts(test, attempts), name)
  }

  /** A test whose one attempt failed. */
  failing(found: Case, given: Failed & Partial<Declaration>): TriedTest {
    return this.tried(found, [this.failedAttempt(given)], given)
  }

  add(test: Test): void {
    this.tests.push(test)
  }

  /** `output` must come from an excerpt. */
  problem(kind: ProblemKind, message: string, output = ''): void {
    const problem = blocker(kind, detach(this.excerpt(MESSAGE_LENGTH, 0).add(message).text()))
    this.problems.push(output.trim() ? { ...problem, output: detach(output.trimEnd()) } : problem)
  }

  #isBrief(): boolean {
    return this.#failureCount > MOST_DETAILED_FAILURES
  }

  #name(raw: string): string {
    return detach(this.#redactor.cleanName(raw).trim())
  }

  #suite(raw: string): string {
    if (raw !== this.#lastSuite.raw) this.#lastSuite = { raw, clean: this.#name(raw) }
    return this.#lastSuite.clean
  }

  #admit<T extends Test>(test: T, rawName: string): T {
    if (++this.#testCount > MOST_TESTS) throw tooManyTests()
    if (test.name !== rawName && test.name !== rawName.trim()) test.rawName = rawName.trim()
    return test
  }
}
