import { type Failure, failuresIn, isFailedAttempt } from '../../model/attempts.ts'
import { hasFailed, type Test, type TriedTest, withAttempts } from '../../model/test.ts'
import { ownerOfPanic } from '../go/crash.ts'

const withFailures = (test: TriedTest, change: (failures: Failure[]) => Failure[]): TriedTest =>
  withAttempts(
    test,
    test.attempts.map((attempt) => {
      if (!isFailedAttempt(attempt)) return attempt
      const failures = change(attempt.failures)
      return { ...attempt, failures, kind: failures[0]?.crash ? 'crashed' : 'failed' }
    }),
  )

/** Writers file a panic under the subtest that failed last. Among the tests from `first` on, gives a parent its own. */
export function returnPanicsToParents(tests: Test[], first: number): void {
  for (let place = first; place < tests.length; place++) {
    const test = tests[place] as Test
    if (!hasFailed(test) || test.role !== 'go-test') continue
    const panic = failuresIn(test.attempts).find(({ crash }) => crash)
    const owner = panic && ownerOfPanic(test.name, panic.trace)
    if (!owner || owner === test.name) continue
    const above = tests.findLastIndex((other) => other.name === owner && other.suite === test.suite && hasFailed(other))
    if (above < first) continue
    tests[place] = withFailures(test, (failures) => failures.filter((failure) => failure !== panic))
    tests[above] = withFailures(tests[above] as TriedTest, (failures) => [panic, ...failures])
  }
}
