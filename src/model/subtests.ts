import { type Attempt, failuresIn, isFailedAttempt, isFailure, type Outcome } from './attempts.ts'
import { type Declaration, type TestName, testKey } from './test.ts'

const MOST_ENCLOSING_NAMES = 100

/** The names that a Go subtest may belong to, nearest first. A `/` can also be part of one name. */
export function enclosingNames(name: string): string[] {
  const names: string[] = []
  for (
    let end = name.indexOf('/', 1);
    end > 0 && names.length < MOST_ENCLOSING_NAMES;
    end = name.indexOf('/', end + 1)
  ) {
    names.unshift(name.slice(0, end))
  }
  return names
}

/** The keys of the tests that these are subtests of. */
export const keysAbove = (tests: readonly TestName[]): Set<string> =>
  new Set(tests.flatMap(({ suite, name }) => enclosingNames(name).map((parent) => testKey({ suite, name: parent }))))

type Tried = TestName & Pick<Declaration, 'role'> & { outcome: Outcome; attempts: readonly Attempt<unknown>[] }

/**
 * The Go tests that failed only through their subtests: they have no error of their own, and a subtest failed too.
 * One that still fails is excused only by a subtest that failed to the end.
 */
export function parentsAmong<T extends Tried>(tests: readonly T[]): Set<T> {
  const go = tests.filter(({ role, attempts }) => role === 'go-test' && attempts.some(isFailedAttempt))
  const silent = go.filter(({ attempts }) => failuresIn(attempts).length === 0)
  if (silent.length === 0) return new Set()
  const endsFailed = ({ outcome, attempts }: T) => isFailure(outcome) || isFailure(attempts.at(-1)?.kind)
  const [aboveAny, aboveFailing] = [keysAbove(go), keysAbove(go.filter(endsFailed))]
  return new Set(silent.filter((test) => (test.outcome === 'recovered' ? aboveAny : aboveFailing).has(testKey(test))))
}
