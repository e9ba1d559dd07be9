import { Baseline } from '../history/baseline.ts'
import { type History, isComplete, noteOn, type RunRecord } from '../history/history.ts'
import { durationIn, keepsResults, resultIn } from '../history/results.ts'
import { isFailure as isFailedOutcome, type Outcome } from '../model/attempts.ts'
import type { Change } from '../model/result.ts'
import type { TestName } from '../model/test.ts'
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

export const isFailure = ({ outcome }: Result): boolean => isFailedOutcome(outcome)

function resultOf(history: History, run: RunRecord, id: number): Result | undefined {
  const stored = resultIn(run, id)
  const message = stored?.outcome === 'passed' ? undefined : noteOn(run, id)?.headline
  return stored && { outcome: stored.outcome, cached: stored.isCached, ms: durationIn(history, run, id), message }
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
  const earlier = history.runs.slice(0, place)
  const baseline = new Baseline(earlier)
  const isComparable = earlier.slice(-1).some(keepsResults)
  const detail: RunDetail = {
    summary: summaryOf(history, run),
    hasTests: keepsResults(run),
    tests: [],
    removed: [],
  }
  const changeOf = (id: number, result: Result) => {
    const signatures = () => noteOn(run, id)?.signatures ?? []
    const precedent = isFailure(result) ? baseline.precedentOf(id, signatures) : undefined
    return baseline.changeOf(id, result.outcome, run.commit, precedent)
  }
  for (let id = 0; detail.hasTests && id < history.tests.size; id++) {
    const result = resultOf(history, run, id)
    if (result)
      detail.tests.push({
        id,
        ...history.tests.nameOf(id),
        ...result,
        change: isComparable ? changeOf(id, result) : undefined,
      })
    else if (baseline.runWith(id) && isComplete(run)) detail.removed.push(history.tests.nameOf(id))
  }
  return detail
}

export const TIMEOUT_HINT =
  'Every failure took much longer than a pass usually does, so these may be timeouts rather than wrong results.'
