import { EVERYTHING } from '../hooks/protocol.ts'
import { type Counsel, forgivesAll } from '../model/counsel.ts'
import { blocker, type Problem, warning } from '../model/problem.ts'
import type { Run } from '../model/run.ts'
import { hasFailed, isFailed } from '../model/test.ts'
import { someOf } from '../model/words.ts'
import { exitProblems } from '../reports/exit.ts'
import { attempt, type Setting } from './attempt.ts'
import { combined } from './combine.ts'
import { Driving, type Settled } from './driven.ts'
import { examine, needsCounsel, type Policy } from './examine.ts'
import { Experiment } from './experiment.ts'
import { isBlocked, type Observed } from './lab.ts'
import { Budget } from './repeats.ts'
import { titleOf } from './runners/drivers.ts'
import { scriptLab } from './script-lab.ts'
import { type Selector, selectorFor } from './selection.ts'

export interface Running extends Policy {
  /** Whether runners are hooked. */
  drives: boolean
  selector: Selector | undefined
}

const stoppedEarly = (exit: number): Problem =>
  blocker(
    'exit-status',
    `The script exited with ${exit} before its last command, so what follows the tests never ran. A forgiven failure excuses only the last command: give the others a step of their own.`,
  )

function leftUnfinished({ call: { start }, unfinished, run }: Settled, { retries }: Policy): Problem[] {
  if (!start || unfinished.length === 0 || !run.tests.some(hasFailed)) return []
  const parts = unfinished.includes(EVERYTHING) ? '' : ` (${someOf(unfinished, 5)})`
  const message = `A forgiven failure kept ${titleOf(start.runner)} from finishing${parts}`
  return [
    retries === 0
      ? warning('rerun', `${message}, and retries is 0.`)
      : blocker('incomplete-run', `${message}, and no rerun could finish it.`),
  ]
}

/** Runs the whole command, and then whatever settles its failures. */
export async function wholeRun(setting: Setting, running: Running, counsel: () => Promise<Counsel>): Promise<Run> {
  const budget = new Budget()
  const driving = new Driving(setting, running, counsel, budget)
  const { reported, exit, reachedEnd, wallMs } = await attempt(setting, {
    listener: running.drives ? driving : undefined,
  })
  const { run: seen, counted, hasUncorrectedFailure, isWhole } = combined(reported, driving.settled, setting)
  const problems = [...exitProblems(exit, hasUncorrectedFailure, seen.problems), ...seen.problems]
  const isStoppedByGate = exit !== 0 && counted.some(({ answer }) => answer === 'fail')
  let observed: Observed = {
    run: { ...seen, exit, problems },
    unfinished: reachedEnd && !isStoppedByGate ? [] : [EVERYTHING],
  }

  const policy = { retries: running.retries === 'auto' ? 0 : running.retries, repeatNew: running.repeatNew }
  const failedUndriven = seen.tests.some(isFailed) && !counted.some(({ call }) => call.run.tests.some(isFailed))
  const isForScript = counted.length === 0 || (running.selector !== undefined && failedUndriven)
  if (isForScript && policy.retries + policy.repeatNew > 0 && seen.tests.length > 0) {
    const select = selectorFor(
      running.selector,
      seen.tests.every(({ group }) => group.isGoPackage),
    )
    const experiment = new Experiment(observed, scriptLab(setting, select, seen.tests))
    if (needsCounsel(observed, policy)) await examine(experiment, policy, await counsel(), budget)
    observed = experiment
  }

  const { run, unfinished } = observed
  const unchecked = [
    ...counted.flatMap((one) => leftUnfinished(one, running)),
    ...(unfinished.length > 0 ? [stoppedEarly(exit)] : []),
  ]
  const wouldPass = unchecked.length > 0 && !isBlocked(run) && forgivesAll(await counsel(), run.tests)
  return {
    ...run,
    problems: [...run.problems, ...(wouldPass ? unchecked : [])],
    isDriven: counted.length > 0,
    isFinished: counted.length > 0 && exit === 0 && isWhole && unchecked.length === 0 && !isBlocked(run),
    wallMs: wallMs - driving.waitedMs,
  }
}
