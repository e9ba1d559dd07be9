import { constants } from 'node:os'
import { blocker, type Problem } from '../model/problem.ts'
import { type Exit, emptyRun, type Run } from '../model/run.ts'

const TIMED_OUT = 124
const FIRST_SIGNAL = 128

function causeOfDeath(code: number): string {
  if (code === TIMED_OUT) return 'a timeout'
  const signal = Object.entries(constants.signals).find(([, number]) => number === code - FIRST_SIGNAL)?.[0]
  if (signal === 'SIGKILL') return 'SIGKILL, often from running out of memory'
  return signal ?? 'a signal or a fatal error'
}

export const isDeath = (code: number): boolean => code === TIMED_OUT || code >= FIRST_SIGNAL || code < 0

/** What the exit status says that the reports do not. `hasFailure`: a test failed, and that may have set it. */
export function exitProblems(exit: Exit, hasFailure: boolean, problems: readonly Problem[]): Problem[] {
  if (exit === 0 || (typeof exit === 'string' && exit !== 'failure')) return []
  if (exit !== 'failure' && isDeath(exit)) {
    return [blocker('exit-status', `The tests exited with ${exit} (${causeOfDeath(exit)}), so they did not finish.`)]
  }
  const isExplained = hasFailure || problems.some(({ kind }) => /^(build|package|suite)-failure$/.test(kind))
  if (isExplained) return []
  const ending = exit === 'failure' ? 'The test step failed' : `The tests exited with ${exit}`
  const advice = 'See its log: a file may have failed to load, or the step also checks lint or coverage.'
  return [blocker('exit-status', `${ending}, but no failed test explains it. ${advice}`)]
}

/** A run whose tests were cancelled or skipped. Any report is partial or old, so none is read. */
export function unfinishedRun(exit: 'cancelled' | 'skipped'): Run {
  const problem = blocker('exit-status', `The test step was ${exit}, so no test is known to have passed.`)
  return { ...emptyRun(exit), problems: [problem] }
}
