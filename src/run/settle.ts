import { failuresIn } from '../model/attempts.ts'
import { type Counsel, forgivesAll } from '../model/counsel.ts'
import { attemptsOf, hasFailed, isFailed, type Test } from '../model/test.ts'
import { headlineOf, meaningfulLines } from '../signature/lines.ts'
import { masked } from '../signature/masks.ts'
import type { Experiment } from './experiment.ts'
import { isBlocked } from './lab.ts'

/** How many more times a test may fail. `auto` gives a known flake two, and any other failure one. */
export type Retries = number | 'auto'

const MOST_FAILURES = 50
/** Each forgiven failure may uncover the next, as under fail-fast. */
const MOST_ROUNDS = 20

export const causeOf = (test: Test): string =>
  masked(headlineOf(meaningfulLines(failuresIn(attemptsOf(test))[0]?.message ?? '', test.name)))

/** Until each has passed, or used up its retries. Gives those that failed to the end. */
async function retryIn(
  scope: 'file' | 'company',
  experiment: Experiment,
  retriesLeft: Map<Test, number>,
): Promise<Test[]> {
  const failed: Test[] = []
  let pending = [...retriesLeft.keys()]
  for (let retry = 1; pending.length > 0 && !isBlocked(experiment.run); retry++) {
    const results = await experiment.tryIn(scope, pending)
    const again = [...results].filter(([, result]) => isFailed(result)).map(([test]) => test)
    pending = again.filter((test) => retry < (retriesLeft.get(test) ?? 0))
    failed.push(...again.filter((test) => !pending.includes(test)))
  }
  return failed
}

/** Most breaks fail alone too, which is cheap to see. Gives the other tests, each with the retries that it has left. */
async function retryAlone(
  experiment: Experiment,
  failures: readonly Test[],
  retries: number,
): Promise<Map<Test, number>> {
  const open = new Map<Test, number>()
  let pending = failures
  for (let left = retries; left > 0 && pending.length > 0; left--) {
    const results = await experiment.tryAlone(pending)
    const confirmed = new Map<Test, Test>()
    for (const test of pending) {
      const result = results.get(test)
      // A test that needs its company fails without it in some other way, which says nothing of this failure.
      const isInconclusive = experiment.lab.isDriven && (!result || causeOf(result) !== causeOf(test))
      if (isInconclusive || (result && !isFailed(result))) open.set(test, left)
      else if (result) confirmed.set(test, result)
    }
    experiment.fold([...confirmed.values()])
    pending = [...confirmed.keys()]
  }
  return open
}

async function retryAll(experiment: Experiment, known: Test[], others: Test[], retries: Retries): Promise<void> {
  await retryIn('file', experiment, new Map(known.map((test) => [test, retries === 'auto' ? 2 : retries])))
  if (others.length === 0 || isBlocked(experiment.run)) return
  const open = await retryAlone(experiment, others, retries === 'auto' ? 1 : retries)
  for (const test of await retryIn('company', experiment, open)) {
    if (experiment.passedAlone.has(experiment.lab.keyOf(test))) experiment.conclude(test, { kind: 'needs-company' })
  }
}

/** Runs what the forgiven failures kept from running. Says whether that brought anything new. */
async function runTheRest(experiment: Experiment, counsel: Counsel, asked: Set<string>): Promise<boolean> {
  const { run, lab, spoilers } = experiment
  const absent = lab.isDriven ? [] : counsel.keptFromRunning(run)
  const notRun = [...run.tests.filter(({ outcome }) => outcome === 'not-run'), ...absent]
  if (experiment.unfinished.length === 0 && notRun.every((test) => asked.has(lab.keyOf(test)))) return false
  for (const test of notRun) asked.add(lab.keyOf(test))
  const state = () =>
    JSON.stringify([
      experiment.unfinished,
      spoilers.size,
      experiment.run.tests.filter((test) => test.outcome !== 'not-run').length,
    ])
  const before = state()
  await experiment.tryIn('rest', notRun, [...experiment.failures(), ...spoilers.values()])
  return state() !== before
}

/** Finds out by further attempts which failures are real. */
export async function settle(experiment: Experiment, retries: Retries, counsel: Counsel): Promise<void> {
  const { keyOf } = experiment.lab
  const [retried, askedFor] = [new Set<string>(), new Set<string>()]
  for (let round = 0; round < MOST_ROUNDS && !isBlocked(experiment.run); round++) {
    const { tests } = experiment.run
    const decisions = counsel.decide(tests)
    experiment.parents.clear()
    for (const [test, { kind }] of decisions) if (kind === 'parent') experiment.parents.add(keyOf(test))
    const failures = experiment.failures().filter((test) => decisions.get(test)?.kind !== 'listed')
    const fresh = failures.filter((test) => !retried.has(keyOf(test)))
    if (fresh.some(({ role }) => role === 'load-error')) return
    if (failures.length > MOST_FAILURES)
      return experiment.add([], [`Nothing is rerun, since more than ${MOST_FAILURES} tests failed.`])

    for (const test of fresh) retried.add(keyOf(test))
    const isKnown = (test: Test) => decisions.get(test)?.kind === 'flake'
    if (fresh.length > 0)
      await retryAll(
        experiment,
        fresh.filter(isKnown),
        fresh.filter((test) => !isKnown(test)),
        retries,
      )
    // The rest may deploy something, so it waits until nothing blocks.
    else if (
      !tests.some(hasFailed) ||
      !forgivesAll(counsel, tests) ||
      !(await runTheRest(experiment, counsel, askedFor))
    )
      return
  }
}
