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

/** Writers file a panic under the test that failed last. Among the tests from `first` on, gives each to its owner. */
export function returnPanicsToOwners(tests: Test[], first: number): void {
  const places = new Map<string, number>()
  for (let place = first; place < tests.length; place++) {
    const test = tests[place] as Test
    if (hasFailed(test) && test.role === 'go-test') places.set(test.name, place)
  }
  // One panic ends a package's run.
  const crashed = [...places.values()].find((place) => tests[place]?.outcome === 'crashed')
  if (crashed === undefined) return
  const test = tests[crashed] as TriedTest
  const [panic] = failuresIn(test.attempts)
  const owner = panic && places.get(ownerOfPanic(test.name, panic.trace, [...places.keys()]))
  if (!panic || owner === undefined || owner === crashed || tests[owner]?.suite !== test.suite) return
  tests[crashed] = withFailures(test, (failures) => failures.filter((failure) => failure !== panic))
  tests[owner] = withFailures(tests[owner] as TriedTest, (failures) => [panic, ...failures])
}
