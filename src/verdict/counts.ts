import { failedAttempts } from '../model/attempts.ts'
import type { Counts, JudgedTest, TestRow } from '../model/result.ts'

/** `others`: what the rows and the decisions do not show. */
export function tally(
  rows: readonly TestRow[],
  judged: JudgedTest[],
  others: Pick<Counts, 'cached' | 'removed' | 'blocking'>,
): Counts {
  const outcomes = { passed: 0, failed: 0, skipped: 0, recovered: 0, crashed: 0, 'not-run': 0 }
  let added = 0
  for (const { outcome, change } of rows) {
    outcomes[outcome]++
    if (change === 'added') added++
  }
  const { 'not-run': notRun, passed, failed, ...rest } = outcomes
  const decided = (...kinds: string[]) => judged.filter(({ decision }) => kinds.includes(decision.kind)).length
  return {
    total: rows.length - notRun,
    passed,
    failed,
    errored: judged.filter(({ outcome, attempts }) => outcome === 'failed' && failedAttempts(attempts)[0]?.errored)
      .length,
    ...rest,
    notRun,
    cached: others.cached,
    added,
    removed: others.removed,
    quarantined: decided('listed', 'flake'),
    blocking: decided('blocks') + others.blocking,
  }
}
