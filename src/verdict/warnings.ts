import { type Problem, warning } from '../model/problem.ts'
import type { JudgedTest } from '../model/result.ts'
import { fullName, type TestName } from '../model/test.ts'
import { count, someOf } from '../model/words.ts'

export const SHARED_HISTORY = warning(
  'history',
  'Several jobs of one workflow run write to this history, so a failure on one of them would look flaky. ' +
    'Give each Gate step its own name. Until 20 runs have passed without this, history forgives nothing.',
)

export function notRunProblems(notRun: readonly TestName[], blocks: boolean): Problem[] {
  if (notRun.length === 0) return []
  const names = someOf(notRun.map(fullName), 20)
  const message = `${count(notRun.length, 'test')} did not run, so a break there would go unseen: ${names}.`
  return [{ kind: 'not-run', message, blocks }]
}

export function flakyOnArrival(added: JudgedTest[]): Problem[] {
  const names = added.filter(({ decision }) => decision.kind === 'recovered').map(fullName)
  const message = `Flaky on arrival: ${count(names.length, 'new test')} passed only on a retry: ${someOf(names, 10)}.`
  return names.length > 0 ? [warning('flaky-on-arrival', message)] : []
}
