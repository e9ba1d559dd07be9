import { type Attempt, type Failure, PASS } from '../../model/attempts.ts'
import type { Declaration, Group, Test } from '../../model/test.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { milliseconds } from '../durations.ts'
import { type Intake, MOST_FAILURES_A_TEST } from '../intake.ts'
import { asObject, asText, type JsonObject } from '../json.ts'

const LOADING = /^(?:loading|compiling) /
const HOOK = /\((?:setUpAll|tearDownAll)\)$/
/** A widget test prints its exception under this heading. Its `error` event is the same whatever went wrong. */
const FLUTTER_HEADING = /^═+╡ EXCEPTION CAUGHT BY .*\n/
const FLUTTER_STACK = /^When the exception was thrown, this was the stack:|^═{20}/m
const SEE_ABOVE = 'Test failed. See exception logs above.'

/** One test's events. The runner also makes tests, hidden unless they fail, of hooks and of loading a file. */
export class DartTest {
  readonly name: string
  readonly #intake: Intake
  readonly #group: Group
  readonly #declaration: Declaration
  readonly #startMs: number
  readonly #retried: Attempt[] = []
  #failures: Failure[] = []
  #printedFailures: Failure[] = []
  #errored = false
  #output: Excerpt | undefined
  #done: JsonObject | undefined

  constructor(intake: Intake, group: Group, start: JsonObject) {
    const { name, groupIDs, url, line, root_url, root_line } = asObject(start.test)
    const isLoading = LOADING.test(asText(name)) && !(Array.isArray(groupIDs) && groupIDs.length > 0)
    // Where a wrapper such as `testWidgets` declares the test, the root is its call in the test's own file.
    const [file, declaredLine] = root_url ? [root_url, root_line] : [url, line]
    this.name = isLoading ? `loading ${group.name}` : asText(name)
    this.#intake = intake
    this.#group = group
    this.#startMs = Number(asText(start.time))
    this.#declaration = {
      role: isLoading ? 'load-error' : 'test',
      ...(asText(file).startsWith('file:') && { file: asText(file), line: Number(asText(declaredLine)) || undefined }),
    }
  }

  get isDone(): boolean {
    return this.#done !== undefined
  }

  /** It is one of those that a group's `testCount` counts. */
  get isDeclared(): boolean {
    return this.#declaration.role === 'test' && !HOOK.test(this.name)
  }

  take(event: JsonObject): void {
    if (event.type === 'print') this.#print(asText(event.message))
    else if (event.type === 'error') this.#error(event)
    else {
      this.#done = event
      if (!this.#hasFailed()) this.#output = undefined
    }
  }

  toTest(): Test | undefined {
    const intake = this.#intake
    const done = this.#done
    const durationMs = done && milliseconds(Number(asText(done.time)) - this.#startMs)
    const found = { group: this.#group, suite: this.#group.name, name: this.name, durationMs }
    if (this.#hasFailed()) return intake.tried(found, [...this.#retried, this.#endAttempt()], this.#declaration)
    if (!done) return this.isDeclared ? intake.quiet(found, 'not-run') : undefined
    if (done.hidden === true) return undefined
    const isSkipped = done.skipped === true
    if (this.#retried.length === 0) return intake.quiet(found, isSkipped ? 'skipped' : 'passed')
    return intake.tried(found, isSkipped ? this.#retried : [...this.#retried, PASS], this.#declaration)
  }

  #hasFailed(): boolean {
    return this.#failures.length > 0 || (this.#done !== undefined && this.#done.result !== 'success')
  }

  #print(text: string): void {
    // This line is all that separates one attempt's errors from the next one's.
    if (text === `Retry: ${this.name}` && this.#failures.length > 0 && !this.#done) {
      const attempt = this.#endAttempt()
      if (this.#retried.length < MOST_FAILURES_A_TEST) this.#retried.push(attempt)
      return
    }
    this.#output = (this.#output ?? this.#intake.output()).add(`${text}\n`)
    if (FLUTTER_HEADING.test(text) && this.#printedFailures.length < MOST_FAILURES_A_TEST) {
      const [message = ''] = text.replace(FLUTTER_HEADING, '').split(FLUTTER_STACK, 1)
      this.#printedFailures.push(this.#failure(message, text))
    }
  }

  #error({ error, stackTrace, isFailure }: JsonObject): void {
    if (this.#failures.length >= MOST_FAILURES_A_TEST) return
    const message = asText(error)
    const printed = message.startsWith(SEE_ABOVE) ? this.#printedFailures.splice(0) : []
    // A compiler's error has its place in the message, and no frames.
    const own = () => this.#failure(message, asText(stackTrace).trim() || message)
    this.#failures.push(...(printed.length > 0 ? printed : [own()]))
    this.#errored ||= isFailure !== true
  }

  #failure(message: string, trace: string): Failure {
    return this.#intake.failure(message, this.#intake.trace().add(trace).text())
  }

  #endAttempt(): Attempt {
    const failed = { failures: this.#failures, errored: this.#errored, stdout: this.#output?.text() ?? '' }
    this.#failures = []
    this.#printedFailures = []
    this.#errored = false
    this.#output = undefined
    return this.#intake.failedAttempt(failed)
  }
}
