import { type Failure, PASS } from '../../model/attempts.ts'
import type { Test } from '../../model/test.ts'
import { milliseconds } from '../durations.ts'
import { ownMessage } from '../failure-text.ts'
import { groupsByName } from '../groups.ts'
import { type Case, type Intake, MOST_FAILURES_A_TEST } from '../intake.ts'
import { asObject, asText, type JsonDialect, type JsonObject } from '../json.ts'

export const MOCHA_OPENING = /\{\s*"stats"\s*:\s*\{\s*"suites"\s*:\s*\d+\s*,\s*"tests"/
/** Mocha's and Cypress's titles for an error that belongs to no test, such as that of a file that does not load. */
const OUTSIDE_TESTS = /^(?:Uncaught error outside test suite|An uncaught error was detected outside of a test)/

const hasError = ({ err }: JsonObject): boolean => Object.keys(asObject(err)).length > 0

/** Mocha's `json` reporter. Its `tests` tell no pass from a skip and leave out hooks, so the other lists are read. */
export function mochaDialect(intake: Intake): JsonDialect {
  const groupNamed = groupsByName(intake)
  const failed: Test[] = []
  const passed: Test[] = []
  const pending: Test[] = []
  const declared: { passes?: number; failures?: number } = {}
  let passCount = 0
  let errorCount = 0

  /** Named as by Mocha's `xunit` reporter. */
  const caseOf = ({ title, fullTitle, file, duration }: JsonObject): Case => {
    const [name, full] = [asText(title), asText(fullTitle)]
    const suite = full.endsWith(name) ? full.slice(0, full.length - name.length).trimEnd() : full
    const durationMs = milliseconds(Number.parseFloat(asText(duration)))
    return { group: groupNamed(suite, asText(file) || undefined), suite, name, durationMs }
  }

  const failureOf = (error: unknown): Failure => {
    const { message, stack, name } = asObject(error)
    const trace = intake.trace().add(asText(stack)).text()
    return intake.failure(ownMessage(asText(message), trace, asText(name)), trace)
  }

  /** Earlier attempts are only counted. */
  const earlierAttempts = ({ currentRetry }: JsonObject) =>
    Array.from({ length: Math.min(Number(asText(currentRetry)) || 0, MOST_FAILURES_A_TEST - 1) }, () =>
      intake.failedAttempt({}),
    )

  const onFailure = (entry: JsonObject) => {
    const found = caseOf(entry)
    const { multiple } = asObject(entry.err)
    const errors = [entry.err, ...(Array.isArray(multiple) ? multiple : [])].slice(0, MOST_FAILURES_A_TEST)
    const attempts = [...earlierAttempts(entry), intake.failedAttempt({ failures: errors.map(failureOf) })]
    const role = OUTSIDE_TESTS.test(found.name) ? 'load-error' : 'test'
    failed.push(intake.tried(found, attempts, { role, file: found.group.file }))
  }

  const onPass = (entry: JsonObject) => {
    passCount++
    // A test that fails after it has passed, as by calling `done` twice, is in both lists.
    if (hasError(entry)) return
    const found = caseOf(entry)
    const earlier = earlierAttempts(entry)
    const { file } = found.group
    passed.push(earlier.length > 0 ? intake.tried(found, [...earlier, PASS], { file }) : intake.quiet(found, 'passed'))
  }

  /** Other JSON has lists of these names too. */
  const ifTest = (onEntry: (entry: JsonObject) => unknown) => (value: unknown) => {
    const entry = asObject(value)
    if ('fullTitle' in entry) onEntry(entry)
  }

  return {
    handlers: {
      '$.stats.passes': (value) => (declared.passes = Number(asText(value))),
      '$.stats.failures': (value) => (declared.failures = Number(asText(value))),
      '$.tests.*': ifTest((entry) => (errorCount += Number(hasError(entry)))),
      '$.failures.*': ifTest(onFailure),
      '$.passes.*': ifTest(onPass),
      '$.pending.*': ifTest((entry) => pending.push(intake.quiet(caseOf(entry), 'skipped'))),
    },
    end() {
      const tests = [...failed, ...passed, ...pending]
      const { passes, failures } = declared
      if (tests.length + errorCount === 0 && (passes === undefined || failures === undefined)) return false
      for (const test of tests) intake.add(test)
      const { label } = intake.report
      if (Math.max(failures || 0, errorCount) > failed.length)
        intake.problem('suite-failure', `${label} declares more failures than it lists under "failures".`)
      if ((passes ?? 0) > passCount)
        intake.problem('incomplete-run', `${label} declares more passes than it lists under "passes".`)
      return true
    },
  }
}
