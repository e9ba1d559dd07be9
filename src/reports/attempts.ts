import { type Attempt, isFailure, outcomeOf } from '../model/attempts.ts'
import { keysAbove } from '../model/subtests.ts'
import { attemptsOf, hasFailed, isFailed, isTried, type Test, testKey, withAttempts } from '../model/test.ts'

/** Gives the trial that a later attempt belongs to, from the test's attempts so far. */
export type TrialOf = (later: Attempt, earlier: readonly Attempt[]) => number

const latestTrial = (attempts: readonly Attempt[]): number => attempts.at(-1)?.trial ?? 0

/** Gate's own rerun repeats the whole command, and so each of its trials. */
export const sameTrial: TrialOf = ({ trial }) => trial

export const newTrial: TrialOf = (_, earlier) => (earlier.length > 0 ? latestTrial(earlier) + 1 : 0)

export const retryOfLatest: TrialOf = (_, earlier) => latestTrial(earlier)

/** Nobody retries a test that has passed, so an entry after a pass must pass too. */
export const retryIfFailed: TrialOf = (later, earlier) =>
  isFailure(earlier.at(-1)?.kind) ? latestTrial(earlier) : newTrial(later, earlier)

/** One test after more attempts at it. */
export function afterAttempts(earlier: Test, later: Test, trialOf: TrialOf): Test {
  const [before, after] = [attemptsOf(earlier), attemptsOf(later)]
  if (after.length === 0 || later.outcome === 'skipped') return earlier
  if (before.length === 0) return later
  const attempts = [...before, ...after.map((attempt) => ({ ...attempt, trial: trialOf(attempt, before) }))]
  // A pass that a rerun merely swept along keeps its time in the suite.
  const isDecidedLater = outcomeOf(attempts) !== earlier.outcome || isFailed(earlier)
  const durationMs = isDecidedLater ? later.durationMs : earlier.durationMs
  return withAttempts({ ...earlier, ...(hasFailed(later) && later), durationMs }, attempts)
}

export type KeyOf = (test: Test) => string

/** A rerun of one subtest passes its Go parent too, which still fails while a subtest that was left out does. */
function failingThroughOthers(
  earlier: readonly Test[],
  later: ReadonlyMap<string, Test[]>,
  keyOf: KeyOf,
): (test: Test) => Test {
  const isLeftOut = (test: Test) => (later.get(keyOf(test))?.[0]?.outcome ?? 'not-run') === 'not-run'
  const above = keysAbove(earlier.filter((test) => test.group.isGoPackage && isFailed(test) && isLeftOut(test)))
  const silently = ({ trial }: Attempt): Attempt => {
    return { kind: 'failed', trial, failures: [], errored: false, stdout: '', stderr: '' }
  }
  return (test) =>
    test.outcome === 'passed' && above.has(testKey(test))
      ? withAttempts({ ...test, role: 'go-test' }, attemptsOf(test).map(silently))
      : test
}

/** Folds a later attempt at some tests into the results so far. A test that it omits or skips stays as it was. */
export function foldAttempt(
  earlier: readonly Test[],
  attempt: readonly Test[],
  trialOf: TrialOf,
  keyOf: KeyOf = testKey,
): Test[] {
  const later = Map.groupBy(
    attempt.filter((test) => test.outcome !== 'skipped'),
    keyOf,
  )
  const before = Map.groupBy(
    earlier.filter((test) => later.has(keyOf(test))),
    keyOf,
  )
  const asWhole = failingThroughOthers(earlier, later, keyOf)
  const folded = earlier.map((test) => {
    const results = later.get(keyOf(test)) ?? []
    const namesakes = before.get(keyOf(test)) ?? []
    const result = results.find(isFailed) ?? results[0]
    if (!result) return test
    // Of tests that share a name, a pass vouches for the failed one only if all of them ran again.
    if (namesakes.some(isFailed) && namesakes.some((other) => other.outcome === 'passed')) {
      if (!isFailed(test) || results.length < namesakes.length) return test
    }
    return afterAttempts(test, asWhole(result), trialOf)
  })
  const known = new Set(earlier.map(keyOf))
  return folded.concat(attempt.filter((test) => !known.has(keyOf(test))))
}

export const hasSeveralTrials = (test: Test): boolean => isTried(test) && test.attempts.some(({ trial }) => trial > 0)
