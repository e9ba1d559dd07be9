import type { Baseline } from '../history/baseline.ts'
import type { RunRecord } from '../history/history.ts'
import { resultIn } from '../history/results.ts'
import { UNKNOWN } from '../history/test-table.ts'
import type { Problem } from '../model/problem.ts'
import type { SilencedTest } from '../model/result.ts'
import { fullName, type Test } from '../model/test.ts'
import { count, someOf } from '../model/words.ts'
import { EntryIndex, isListUrl } from '../quarantine/list.ts'
import type { FailedTest } from './failed-tests.ts'

/** Finds the tests that pass on the default branch, and that a change keeps from blocking. */
export class Silencing {
  readonly #baseline: Baseline
  readonly #commit: string
  readonly #lists = new Map<RunRecord, EntryIndex>()

  constructor(baseline: Baseline, commit: string) {
    this.#baseline = baseline
    this.#commit = commit
  }

  skipped(tests: readonly Test[], ids: Int32Array): SilencedTest[] {
    const rows: number[] = []
    tests.forEach(({ outcome }, row) => {
      if (outcome === 'skipped' && this.#passingRun(ids[row] ?? UNKNOWN)) rows.push(row)
    })
    if (rows.length === 0) return []
    // Namesakes share a result in the history, so one that was always skipped looks as if it had passed.
    const ran = new Set(ids.filter((_, row) => tests[row]?.outcome !== 'skipped'))
    return rows.flatMap((row) => {
      const { suite, name } = tests[row] as Test
      return ran.has(ids[row] ?? UNKNOWN) ? [] : [{ suite, name, row, how: 'skipped' }]
    })
  }

  /** For a failure that the list at `source` covers. No change to the repository edits a list at a URL. */
  isNewlyListed(test: FailedTest, source: string): boolean {
    const run = this.#passingRun(test.id)
    if (!run?.list || (isListUrl(source) && source === run.list.source)) return false
    const list = this.#lists.get(run) ?? new EntryIndex(run.list.entries)
    this.#lists.set(run, list)
    return list.covering(test).length === 0
  }

  #passingRun(id: number): RunRecord | undefined {
    const run = this.#baseline.runWith(id)
    const isSameCode = this.#commit !== '' && run?.commit === this.#commit
    return run && !isSameCode && resultIn(run, id)?.isPass ? run : undefined
  }
}

export function silencedProblems(silenced: SilencedTest[], blocks: boolean): Problem[] {
  const deeds = { skipped: 'skips', quarantined: 'breaks and quarantines' } as const
  return (['quarantined', 'skipped'] as const).flatMap((how) => {
    const names = silenced.filter((test) => test.how === how).map(fullName)
    const tests = count(names.length, 'test that passes', 'tests that pass')
    const message = `This change ${deeds[how]} ${tests} on the default branch: ${someOf(names, 10)}.`
    return names.length > 0 ? [{ kind: 'silenced', message, blocks }] : []
  })
}
