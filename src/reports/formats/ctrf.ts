import { type Failure, PASS } from '../../model/attempts.ts'
import { milliseconds } from '../durations.ts'
import { ownMessage } from '../failure-text.ts'
import { groupsByName } from '../groups.ts'
import { type Intake, MOST_FAILURES_A_TEST } from '../intake.ts'
import { asObject, asText, type JsonDialect, type JsonObject } from '../json.ts'
import { Unreadable } from '../reader.ts'

const NOT_RUN_STATUSES = ['skipped', 'pending', 'other']

/** The Common Test Report Format. */
export function ctrfDialect(intake: Intake): JsonDialect {
  const groupNamed = groupsByName(intake)
  let summary: JsonObject | undefined
  let hasTests = false
  let showsFailures = false

  const failureOf = ({ message, trace }: JsonObject): Failure => {
    const text = intake.trace().add(asText(trace)).text()
    return intake.failure(ownMessage(asText(message), text), text)
  }

  const onTest = (test: JsonObject) => {
    const file = asText(test.filePath) || undefined
    const suite = asText(test.suite).replaceAll('\n', ' > ')
    const durationMs = milliseconds(Number.parseFloat(asText(test.duration)))
    const found = { group: groupNamed(suite, file), suite, name: asText(test.name), durationMs }
    const status = asText(test.status).trim().toLowerCase()
    const attempts = Array.isArray(test.retryAttempts) ? test.retryAttempts.map(asObject) : []
    const failedTries = attempts.filter((attempt) => attempt.status === 'failed')
    const retries = Number(asText(test.retries)) || failedTries.length || Number(test.flaky === true)
    if (NOT_RUN_STATUSES.includes(status)) return intake.add(intake.quiet(found, 'skipped'))
    if (status === 'passed' && retries <= 0) return intake.add(intake.quiet(found, 'passed'))
    if (status !== 'passed' && status !== 'failed') {
      throw new Unreadable('malformed-report', `has a test with the unknown status "${asText(test.status)}"`)
    }
    const isFailed = status === 'failed'
    showsFailures = true
    const stdout = intake.output().add(asText(test.stdout)).text()
    const stderr = intake.output().add(asText(test.stderr)).text()
    // The test's own text is of its latest failure. Earlier ones may be only counted.
    const texts = [...(isFailed || test.message ? [test] : []), ...failedTries.slice(0, MOST_FAILURES_A_TEST)]
    const length = Math.min(Math.ceil(Math.max(0, retries)) + Number(isFailed), MOST_FAILURES_A_TEST)
    const failed = Array.from({ length }, (_, back) => {
      const failures = texts.slice(back, back === length - 1 ? undefined : back + 1).map(failureOf)
      return intake.failedAttempt({ failures, stdout, stderr })
    }).reverse()
    const line = Number.parseInt(asText(test.line), 10) || undefined
    intake.add(intake.tried(found, isFailed ? failed : [...failed, PASS], { file, line }))
  }

  return {
    handlers: {
      '$.results.summary': (value) => {
        summary = asObject(value)
      },
      '$.results.tests.*': (value) => {
        hasTests = true
        onTest(asObject(value))
      },
    },
    end() {
      if (Number(asText(summary?.failed)) > 0 && !showsFailures) {
        intake.problem('suite-failure', `${intake.report.label} declares failures, but none of its tests shows one.`)
      }
      return summary !== undefined || hasTests
    },
  }
}
