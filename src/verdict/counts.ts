import type { Change, Counts, JudgedTest } from '../model/judgement.ts'
import type { Test } from '../model/test.ts'

export function countsOf(
  tests: readonly Test[],
  judged: JudgedTest[],
  changes: Map<Test, Change>,
  removed: number,
): Counts {
  const outcomes = { passed: 0, failed: 0, skipped: 0, recovered: 0, crashed: 0, 'not-run': 0 }
  let cached = 0
  for (const { outcome, group } of tests) {
    outcomes[outcome]++
    if (group.cached) cached++
  }
  const { 'not-run': notRun, passed, failed, ...others } = outcomes
  const decided = (...kinds: string[]) => judged.filter(({ decision }) => kinds.includes(decision.kind)).length
  return {
    total: tests.length - notRun,
    passed,
    failed,
    errored: judged.filter(({ test }) => test.outcome === 'failed' && test.detail.errored).length,
    ...others,
    notRun,
    cached,
    added: [...changes.values()].filter((change) => change === 'added').length,
    removed,
    quarantined: decided('listed', 'flake'),
    blocking: decided('blocks'),
  }
}
