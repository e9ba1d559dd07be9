import { absentTests, notRunTest } from '../history/absent.ts'
import type { History } from '../history/history.ts'
import type { Run } from '../model/run.ts'
import type { Test } from '../model/test.ts'
import { isBlocked, ownFailures, type Rerunner, rerun } from './rerun.ts'

const MOST_FAILURES = 50

/** The tests that started and did not end, and those that the history says a failure may have kept from starting. */
function keptFromRunning(run: Run, history: History | undefined): Test[] {
  const absent = history ? absentTests(run, history.tests.idsOf(run.tests), history) : []
  const isCutOff = ({ group, isExpected, followsFailure }: (typeof absent)[0]) =>
    isExpected && (followsFailure || (group.isGoPackage && run.exit !== 0 && !run.goPackages.has(group.name)))
  return [...run.tests.filter(({ outcome }) => outcome === 'not-run'), ...absent.filter(isCutOff).map(notRunTest)]
}

/** Reruns the failed, crashed and not-run tests, and folds the attempts into one run. */
export async function retried(
  first: Run,
  retries: number,
  history: Promise<History>,
  rerunner: Rerunner,
): Promise<Run> {
  let run = first
  for (let retry = 0; retry < retries && !isBlocked(run); retry++) {
    const failed = ownFailures(run.tests)
    if (failed.length > MOST_FAILURES) {
      return { ...run, notes: [...run.notes, `Nothing is rerun, since more than ${MOST_FAILURES} tests failed.`] }
    }
    if (failed.some(({ role }) => role === 'load-error')) break
    // With no failure left, the not-run tests have had their chance.
    if (failed.length === 0 && retry > 0) break
    const notRun = keptFromRunning(run, rerunner.reading.partial ? undefined : await history)
    run = await rerun(run, [...failed, ...notRun], rerunner)
  }
  return run
}
