import type { Outcome } from '../model/attempts.ts'
import { fromStored, msOf, RESULT_BY_CODE, type StoredResult } from './codes.ts'
import type { History, RunRecord } from './history.ts'

export type { StoredResult }

const RECENT_RESULTS = 20
/** How far back a test's latest results are sought. */
export const RECENT_RUNS = 100

/** False once a run is too old for its tests to be kept. */
export const keepsResults = (run: RunRecord): boolean => run.outcomes !== undefined

/** Undefined if the run did not have the test. */
export const resultIn = (run: RunRecord, id: number): StoredResult | undefined =>
  RESULT_BY_CODE[run.outcomes?.values[id] ?? 0]

/** It passed, failed or was skipped there. */
export const ranIn = (run: RunRecord, id: number): boolean => (resultIn(run, id)?.outcome ?? 'not-run') !== 'not-run'

export function durationIn(history: History, run: RunRecord, id: number): number | undefined {
  const bucket = fromStored(run.durations?.values[id] ?? 0, history.tests.data.references[id] ?? 0)
  return bucket ? msOf(bucket) : undefined
}

/** A test's latest results, oldest first. */
export function recentResults(runs: readonly RunRecord[], id: number): Outcome[] {
  const results: Outcome[] = []
  for (let place = runs.length - 1; place >= Math.max(0, runs.length - RECENT_RUNS); place--) {
    const outcome = resultIn(runs[place] as RunRecord, id)?.outcome
    if (outcome && outcome !== 'not-run' && results.push(outcome) === RECENT_RESULTS) break
  }
  return results.reverse()
}

export const latestPass = (runs: readonly RunRecord[], id: number): RunRecord | undefined =>
  runs.findLast((run) => resultIn(run, id)?.isPass)
