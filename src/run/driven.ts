import type { Answer } from '../hooks/protocol.ts'
import type { Counsel } from '../model/counsel.ts'
import { blocker } from '../model/problem.ts'
import type { Run } from '../model/run.ts'
import { isFailed, isTried, type Test } from '../model/test.ts'
import type { Listener, Setting } from './attempt.ts'
import { type Call, readCall } from './call.ts'
import { drivenKey, drivenLab } from './driven-lab.ts'
import { examine, isCleared, needsCounsel, type Policy } from './examine.ts'
import { Experiment } from './experiment.ts'
import type { Observed } from './lab.ts'
import { twinsOf } from './pairing.ts'
import type { Budget } from './repeats.ts'
import { withReproduction } from './reproduce.ts'
import { titleOf } from './runners/drivers.ts'

/** One start of a runner, and what became of its failures. A test has the same place in both runs. */
export interface Settled extends Observed {
  call: Call
  answer: Answer
}

export const standsUncorrected = ({ call, answer }: Settled): boolean =>
  answer === 'fail' || (answer === 'as-is' && call.run.tests.some(isFailed))

/** A timeout or a signal from outside: the test that was running is not to blame. */
const STOPPED_FROM_OUTSIDE = [124, 130, 137, 143]

/** The history and the list know a test by its name in the user's report, where there is one. */
function underReportNames(counsel: Counsel, first: readonly Test[], reported: readonly Test[]): Counsel {
  const twins = twinsOf(first, reported)
  if (twins.size === 0) return counsel
  const names = new Map([...twins].map(([test, { suite, name }]) => [drivenKey(test), { suite, name }]))
  const renamed = (test: Test): Test => twins.get(test) ?? { ...test, ...names.get(drivenKey(test)) }
  return {
    ...counsel,
    decide(tests) {
      const originals = new Map(tests.filter(isTried).map((test) => [{ ...renamed(test) }, test]))
      const decisions = counsel.decide([...originals.keys()])
      return new Map([...decisions].map(([test, decision]) => [originals.get(test) as Test, decision]))
    },
    pastOf: (test) => (names.has(drivenKey(test)) ? counsel.pastOf(renamed(test)) : { runs: 0, failures: 0 }),
  }
}

/** Settles each runner's failures while it waits to exit, so that the script around it goes on or stops as it should. */
export class Driving implements Listener {
  readonly settled: Settled[] = []
  /** How long the command was kept waiting. */
  waitedMs = 0
  readonly #setting: Setting
  readonly #policy: Policy
  readonly #counsel: () => Promise<Counsel>
  readonly #budget: Budget

  constructor(setting: Setting, policy: Policy, counsel: () => Promise<Counsel>, budget: Budget) {
    this.#budget = budget
    this.#setting = setting
    this.#policy = policy
    this.#counsel = counsel
  }

  async answer(log: string, reportedSoFar: () => Run): Promise<Answer> {
    const started = Date.now()
    const settled = await this.#settle(readCall(log, this.#setting.reading), reportedSoFar)
    this.settled.push(settled)
    this.waitedMs += Date.now() - started
    return settled.answer
  }

  async mourn(log: string, exit: number, reported: Run): Promise<void> {
    const call = readCall(log, this.#setting.reading)
    const { start, end, run } = call
    const isExplained = run.tests.some(({ outcome }) => outcome === 'crashed') && !STOPPED_FROM_OUTSIDE.includes(exit)
    if (start && !end && !isExplained) {
      const problem = blocker('incomplete-run', `${titleOf(start.runner)} ended before its tests did.`)
      call.run = { ...run, problems: [...run.problems, problem] }
    }
    this.settled.push({ ...(await this.#settle(call, () => reported)), answer: 'as-is' })
  }

  async #settle(call: Call, reported: () => Run): Promise<Settled> {
    const { start, end, run: first } = call
    if (!start || !needsCounsel(call, this.#policy))
      return { call, run: first, unfinished: call.unfinished, answer: 'as-is' }
    const counsel = underReportNames(await this.#counsel(), first.tests, reported().tests)
    const experiment = new Experiment(call, drivenLab(start, end?.memo, this.#setting))
    await examine(experiment, this.#policy, counsel, this.#budget)

    const { run, unfinished } = experiment
    const hasFailure = first.tests.some(isFailed)
    const hasFinding = run.tests.some((test) => isTried(test) && test.finding)
    const answer = isCleared(experiment, counsel) ? (hasFailure ? 'pass' : 'as-is') : hasFinding ? 'fail' : 'as-is'
    return {
      call,
      run: { ...run, tests: withReproduction(run.tests, call, this.#setting.reading) },
      unfinished,
      answer,
    }
  }
}
