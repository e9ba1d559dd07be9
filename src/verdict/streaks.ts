import type { RunFacts, RunRecord } from '../history/history.ts'
import { keepsResults, resultIn } from '../history/results.ts'

/** This many failed attempts in a row are a break, not a flake. So are this many runs whose first attempt failed. */
export const BROKEN_AFTER = 3

type Reading = Pick<RunFacts, 'runId' | 'fingerprint'>

/** The runs, less those that only judged the same reports again, or that `current` is judging again. */
export function distinctAttempts(runs: readonly RunRecord[], current?: Reading): RunRecord[] {
  const seen = new Set<string>()
  const isNew = ({ runId, fingerprint }: Reading) => {
    if (!runId || !fingerprint) return true
    const size = seen.size
    return seen.add(`${runId} ${fingerprint}`).size > size
  }
  if (current) isNew(current)
  return runs.filter(isNew)
}

/** In how many of the latest runs in a row a test failed at first, and in how many of those it failed for good. */
export function streakOf(runs: readonly RunRecord[], id: number): { firstAttempts: number; failures: number } {
  const streak = { firstAttempts: 0, failures: 0 }
  for (let place = runs.length - 1; place >= 0 && keepsResults(runs[place] as RunRecord); place--) {
    const result = resultIn(runs[place] as RunRecord, id)
    if (result?.outcome === 'passed') break
    if (!result?.isAttempt) continue
    if (result.isFailure && streak.failures === streak.firstAttempts) streak.failures++
    streak.firstAttempts++
  }
  return streak
}
