import { CACHED, msOf, outcomeOf } from '../history/codes.ts'
import {
  bucketAt,
  changeBetween,
  codeAt,
  comparedRuns,
  type History,
  isComplete,
  previousCode,
  type RunRecord,
} from '../history/history.ts'
import type { Change } from '../model/judgement.ts'
import type { Outcome, TestName } from '../model/test.ts'
import { percentile } from './math.ts'
import { type Period, passingTimings, type RunSummary, runsIn, summaryOf } from './runs.ts'
import { Sample, type TestStats } from './test-stats.ts'

/** One test in one run. */
export interface Result {
  outcome: Outcome
  cached: boolean
  ms: number | undefined
  /** The first line of its failure, where that was kept. */
  message: string | undefined
}

export const isFailure = ({ outcome }: Result): boolean => outcome === 'failed' || outcome === 'crashed'

function resultOf(history: History, run: RunRecord, id: number): Result | undefined {
  const code = codeAt(run, id)
  const outcome = outcomeOf(code)
  const bucket = bucketAt(history, run, id)
  const message = run.notes.find(({ test }) => test === id)?.headline
  return outcome && { outcome, cached: code >= CACHED, ms: bucket ? msOf(bucket) : undefined, message }
}

export interface TestHistory extends TestStats {
  days: number
  failureRate: number | undefined
  /** Oldest first. */
  results: (Result & { run: RunSummary })[]
  /** Every failure took much longer than a pass usually does. */
  mayBeTimeouts: boolean
}

export function historyOfTest(history: History, period: Period, id: number): TestHistory {
  const runs = runsIn(history, period)
  const stats = new Sample(history, runs).of(id)
  const results = runs.flatMap((run) => {
    const result = resultOf(history, run, id)
    return result ? [{ ...result, run: summaryOf(history, run) }] : []
  })
  const usualMs =
    percentile(
      passingTimings(history, runs, id).map(({ ms }) => ms),
      0.5,
    ) ?? Number.POSITIVE_INFINITY
  const failureTimes = results.filter(isFailure).flatMap(({ ms }) => ms ?? [])
  const mayBeTimeouts =
    failureTimes.length > 0 && failureTimes.every((ms) => ms >= Math.max(3 * usualMs, usualMs + 500))
  return {
    ...stats,
    days: period.days,
    failureRate: stats.runs > 0 ? stats.failures / stats.runs : undefined,
    results,
    mayBeTimeouts,
  }
}

/** Newest first, with those that a retry recovered. */
export const failuresIn = ({ results }: TestHistory): TestHistory['results'] =>
  results.filter((result) => isFailure(result) || result.outcome === 'recovered').reverse()

export interface RunDetail {
  summary: RunSummary
  /** False once the run is too old for its tests to be kept. */
  hasTests: boolean
  tests: (TestName & Result & { id: number; change: Change | undefined })[]
  removed: TestName[]
}

export function detailOfRun(history: History, place: number): RunDetail | undefined {
  const run = history.runs[place]
  if (!run) return undefined
  const compared = comparedRuns(history.runs.slice(0, place))
  const isComparable = compared.some(({ outcomes }) => outcomes)
  const detail: RunDetail = {
    summary: summaryOf(history, run),
    hasTests: run.outcomes !== undefined,
    tests: [],
    removed: [],
  }
  for (let id = 0; run.outcomes && id < history.tests.size; id++) {
    const [result, before] = [resultOf(history, run, id), previousCode(compared, id)]
    const change = isComparable ? changeBetween(before, codeAt(run, id)) : undefined
    if (result) detail.tests.push({ id, ...history.tests.nameOf(id), ...result, change })
    else if (before && isComplete(run)) detail.removed.push(history.tests.nameOf(id))
  }
  return detail
}

export const TIMEOUT_HINT =
  'Every failure took much longer than a pass usually does, so these may be timeouts rather than wrong results.'
