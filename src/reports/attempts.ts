import { append } from '../model/collections.ts'
import { enclosingNames, type FailingTest, hasDetail, isFailed, type Test, testKey } from '../model/test.ts'

/** One test after another attempt at it. */
export function afterAttempt(earlier: Test, later: Test): Test {
  if (!hasDetail(earlier)) return later.outcome === 'not-run' || later.outcome === 'skipped' ? earlier : later
  if (!hasDetail(later)) {
    return later.outcome === 'passed' ? { ...earlier, outcome: 'recovered', durationMs: later.durationMs } : earlier
  }
  const failures = [...later.detail.failures, ...earlier.detail.failures]
  const failedAttempts = earlier.detail.failedAttempts + later.detail.failedAttempts
  // A parent's own error is not cleared by an attempt that it fails too.
  const role =
    isFailed(earlier) && earlier.detail.failures.length > 0 && later.detail.role === 'parent'
      ? 'test'
      : later.detail.role
  return { ...later, detail: { ...later.detail, failures, failedAttempts, role } }
}

function byKey(tests: readonly Test[]): Map<string, Test[]> {
  const found = new Map<string, Test[]>()
  for (const test of tests) {
    const key = testKey(test)
    append(found, key, test)
  }
  return found
}

/** Folds a later attempt at some tests into the results so far. A test that it omits or skips stays as it was. */
export function foldAttempt(earlier: readonly Test[], attempt: readonly Test[]): Test[] {
  const later = byKey(attempt.filter((test) => test.outcome !== 'skipped'))
  const before = byKey(earlier.filter((test) => later.has(testKey(test))))
  const folded = earlier.map((test) => {
    const results = later.get(testKey(test)) ?? []
    const namesakes = before.get(testKey(test)) ?? []
    const result = results.find(isFailed) ?? results[0]
    if (!result) return test
    // Of tests that share a name, a pass vouches for the failed one only if all of them ran again.
    if (namesakes.some(isFailed) && namesakes.some((other) => other.outcome === 'passed')) {
      if (!isFailed(test) || results.length < namesakes.length) return test
    }
    return afterAttempt(test, result)
  })
  const known = new Set(earlier.map(testKey))
  return withFailedParents(folded.concat(attempt.filter((test) => !known.has(testKey(test)))))
}

/** A rerun of one subtest passes its Go parent too, which still fails while another subtest does. */
function withFailedParents(tests: Test[]): Test[] {
  const failedParents = new Set(tests.filter(isFailed).flatMap(parentKeys))
  return tests.map((test) => {
    if (test.outcome !== 'recovered' || !test.group.isGoPackage || !failedParents.has(testKey(test))) return test
    return { ...test, outcome: 'failed', detail: { ...test.detail, role: 'parent' } }
  })
}

export const parentKeys = ({ suite, name }: FailingTest): string[] =>
  enclosingNames(name).map((parent) => testKey({ suite, name: parent }))
