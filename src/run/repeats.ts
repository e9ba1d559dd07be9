import { isFailedAttempt } from '../model/attempts.ts'
import type { Counsel } from '../model/counsel.ts'
import { warning } from '../model/problem.ts'
import { keysAbove } from '../model/subtests.ts'
import { fullName, hasFailed, isTried, type Test, testKey, withAttempts } from '../model/test.ts'
import { someOf } from '../model/words.ts'
import { isWorseThan } from './chance.ts'
import type { Experiment } from './experiment.ts'

const MOST_REPEATS = 10
const LEAST_BUDGET_MS = 30_000
const SHARE_OF_RUN = 0.1

/** The time that all repeats of one command may take together. */
export class Budget {
  readonly #started = Date.now()
  #spentMs = 0

  /** `ms`: how long the next repeat is likely to take. */
  allows(ms: number): boolean {
    const runMs = Date.now() - this.#started - this.#spentMs
    return this.#spentMs + ms <= Math.max(LEAST_BUDGET_MS, SHARE_OF_RUN * runMs)
  }

  spend(ms: number): void {
    this.#spentMs += ms
  }
}

interface Tally {
  repeats: number
  failures: number
  latestFailure?: Test
}

/** Repeats the tests alone, each for as long as it `isOpen`. */
async function repeat(
  experiment: Experiment,
  tests: readonly Test[],
  budget: Budget,
  isOpen: (test: Test, tally: Tally) => boolean,
): Promise<Map<Test, Tally>> {
  const tallies = new Map<Test, Tally>(tests.map((test) => [test, { repeats: 0, failures: 0 }]))
  const stillOpen = (some: Iterable<Test>) => [...some].filter((test) => isOpen(test, tallies.get(test) as Tally))
  let pending = stillOpen(tests)
  let ms = 0
  while (pending.length > 0 && budget.allows(ms)) {
    const started = Date.now()
    const results = await experiment.tryAlone(pending)
    ms = Date.now() - started
    budget.spend(ms)
    for (const [test, result] of results) {
      const tally = tallies.get(test) as Tally
      tally.repeats++
      if (hasFailed(result)) Object.assign(tally, { failures: tally.failures + 1, latestFailure: result })
    }
    pending = stillOpen(results.keys())
  }
  if (pending.length > 0) experiment.add([], [`Time ran out for repeating ${namesOf(pending)}.`])
  return tallies
}

const namesOf = (tests: readonly Test[]): string => someOf(tests.map(fullName), 5)

/** The recovered tests that neither the list nor the history would have forgiven. */
function unexplainedRecoveries(tests: readonly Test[], counsel: Counsel): Test[] {
  const asFirstSeen = tests.map((test) =>
    isTried(test) && test.outcome === 'recovered'
      ? withAttempts(test, test.attempts.filter(isFailedAttempt).slice(0, 1))
      : test,
  )
  const decisions = counsel.decide(asFirstSeen)
  return tests.filter(
    (test, row) => test.outcome === 'recovered' && decisions.get(asFirstSeen[row] as Test)?.kind === 'blocks',
  )
}

/** Finds the tests that this change made flaky. */
export async function repeatRecovered(experiment: Experiment, counsel: Counsel, budget: Budget): Promise<void> {
  const pasts = new Map(
    unexplainedRecoveries(experiment.run.tests, counsel).map((test) => [test, counsel.pastOf(test)]),
  )
  const isWorse = (test: Test, failures: number, repeats: number) => {
    const past = pasts.get(test)
    return past ? isWorseThan(past, failures, repeats) : failures > 0
  }
  // One that has never passed alone may only miss its company.
  const isShown = (test: Test, { failures, repeats }: Tally) =>
    experiment.passedAlone.has(experiment.lab.keyOf(test)) && isWorse(test, failures, repeats)
  const couldBeShown = (test: Test, { failures, repeats }: Tally) =>
    repeats < MOST_REPEATS && isWorse(test, failures + MOST_REPEATS - repeats, MOST_REPEATS)

  const tallies = await repeat(
    experiment,
    [...pasts.keys()],
    budget,
    (test, tally) => !isShown(test, tally) && couldBeShown(test, tally),
  )
  for (const [test, tally] of tallies) {
    const past = pasts.get(test) ?? { runs: 0, failures: 0 }
    if (isShown(test, tally))
      experiment.conclude(test, { kind: 'made-flaky', failures: tally.failures, repeats: tally.repeats, past })
  }
}

/** Finds the flaky ones among the tests that this change adds. */
export async function repeatAdded(
  experiment: Experiment,
  counsel: Counsel,
  budget: Budget,
  times: number,
): Promise<void> {
  const added = experiment.run.tests.filter((test) => test.outcome === 'passed' && !counsel.pastOf(test))
  const parents = keysAbove(added.filter(({ group }) => group.isGoPackage))
  const isMixed = ({ failures, repeats }: Tally) => failures > 0 && failures < repeats
  const leaves = added.filter((test) => !parents.has(testKey(test)))
  const tallies = await repeat(experiment, leaves, budget, (_, tally) => tally.repeats < times && !isMixed(tally))

  const unrepeatable: Test[] = []
  for (const [test, tally] of tallies) {
    const { failures, repeats, latestFailure } = tally
    if (isMixed(tally)) experiment.conclude(test, { kind: 'mixed', failures, repeats }, latestFailure)
    else if (failures > 0) unrepeatable.push(test)
  }
  const advice = 'Each passed once, and failed every time alone: it needs other tests, or leaves something behind.'
  if (unrepeatable.length > 0)
    experiment.add([warning('rerun', `Cannot be repeated: ${namesOf(unrepeatable)}. ${advice}`)])
}
