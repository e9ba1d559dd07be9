import { type Counsel, forgivesAll } from '../model/counsel.ts'
import { hasFailed } from '../model/test.ts'
import type { Experiment } from './experiment.ts'
import { isBlocked, type Observed } from './lab.ts'
import { type Budget, repeatAdded, repeatRecovered } from './repeats.ts'
import { type Retries, settle } from './settle.ts'

/** Which further attempts the user wants. */
export interface Policy {
  retries: Retries
  repeatNew: number
}

export const needsCounsel = ({ run }: Observed, { repeatNew }: Policy): boolean =>
  repeatNew > 0 || run.tests.some(hasFailed)

/** Nothing blocks, and nothing is left to check. */
export const isCleared = ({ run, unfinished }: Observed, counsel: Counsel): boolean =>
  unfinished.length === 0 && !isBlocked(run) && forgivesAll(counsel, run.tests)

/** Makes every further attempt that could change the verdict. */
export async function examine(
  experiment: Experiment,
  { retries, repeatNew }: Policy,
  counsel: Counsel,
  budget: Budget,
): Promise<void> {
  if (retries !== 0) await settle(experiment, retries, counsel)
  const isWorthRepeating = () => !counsel.records && isCleared(experiment, counsel)
  if (retries === 'auto' && isWorthRepeating()) await repeatRecovered(experiment, counsel, budget)
  if (repeatNew > 0 && isWorthRepeating()) await repeatAdded(experiment, counsel, budget, repeatNew)
}
