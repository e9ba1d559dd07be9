import { constants } from 'node:os'
import { blocker, type Problem } from '../model/problem.ts'
import { emptyRun, type Run } from '../model/run.ts'
import { isFailed } from '../model/test.ts'

const TIMED_OUT = 124
const FIRST_SIGNAL = 128

function causeOfDeath(code: number): string {
  if (code === TIMED_OUT) return 'a timeout'
  const signal = Object.entries(constants.signals).find(([, number]) => number === code - FIRST_SIGNAL)?.[0]
  if (signal === 'SIGKILL') return 'SIGKILL, often from running out of memory'
  return signal ?? 'a signal or a fatal error'
}

/** What the exit status says that the reports do not. */
export function exitProblems({ exit, tests, problems }: Pick<Run, 'exit' | 'tests' | 'problems'>): Problem[] {
  if (exit === 0 || (typeof exit === 'string' && exit !== 'failure')) return []
  if (exit !== 'failure' && (exit === TIMED_OUT || exit >= FIRST_SIGNAL || exit < 0)) {
    return [blocker('exit-status', `The tests exited with ${exit} (${causeOfDeath(exit)}), so they did not finish.`)]
  }
  const isExplained = tests.some(isFailed) || problems.some(({ kind }) => /^(build|package|suite)-failure$/.test(kind))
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
