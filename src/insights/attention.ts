import type { History } from '../history/history.ts'
import { recentResults } from '../history/results.ts'
import type { Attention } from '../model/advice.ts'
import type { Dismissal } from '../model/run.ts'
import type { Test } from '../model/test.ts'
import { median } from './math.ts'
import { regressionsOf } from './regressions.ts'
import { passingTimings, runsIn } from './runs.ts'
import { Sample } from './test-stats.ts'
import { isRegressed, SLOW_MS } from './thresholds.ts'

const DAYS = 30
/** Only the latest runs are looked at, to stay quick. */
const LATEST_RUNS = 40
const FEWEST_TIMINGS = 5

function troubledTests(history: History, now: number): Attention['troubled'] {
  const runs = runsIn(history, { days: DAYS, end: now }).slice(-LATEST_RUNS)
  const suspects = new Set(runs.flatMap(({ notes }) => notes.map(({ test }) => test)))
  const sample = new Sample(history, suspects.size > 0 ? runs : [])
  return [...suspects]
    .map((id) => ({ id, ...sample.resultsOf(id) }))
    .filter(({ isBroken, isFlaky }) => isBroken || isFlaky)
    .sort((a, b) => Number(b.isBroken) - Number(a.isBroken) || b.failures - a.failures)
    .map(({ id, isBroken }) => ({
      ...history.tests.nameOf(id),
      status: isBroken ? 'broken' : 'flaky',
      recent: recentResults(runs, id),
    }))
}

function slowerThanUsual(history: History, slowTests: Test[]): Attention['slowerThanUsual'] {
  const runs = history.runs.slice(-LATEST_RUNS / 2)
  const slower = slowTests.flatMap(({ suite, name, durationMs: ms = 0 }) => {
    const usual = passingTimings(history, runs, history.tests.idOf({ suite, name })).map((timing) => timing.ms)
    const usualMs = median(usual)
    const isFarSlower = ms >= 2 * usualMs && isRegressed(Math.max(...usual), ms)
    return usual.length >= FEWEST_TIMINGS && isFarSlower ? [{ suite, name, ms, usualMs }] : []
  })
  return slower.sort((a, b) => b.ms - b.usualMs - (a.ms - a.usualMs))
}

function newRegressions(
  history: History,
  slowTests: Test[],
  dismissals: readonly Dismissal[],
): Attention['newRegressions'] {
  const ids = slowTests.map((test) => history.tests.idOf(test))
  const upTo = (end?: number) =>
    regressionsOf({ ...history, runs: history.runs.slice(-LATEST_RUNS, end) }, ids, dismissals)
  const open = upTo().filter(({ status }) => status === 'open')
  const known = new Set(open.length > 0 ? upTo(-1).map(({ commit }) => commit) : [])
  return open
    .filter(({ commit }) => !known.has(commit))
    .flatMap(({ commit, tests }) =>
      tests.map(({ suite, name, beforeMs, afterMs }) => ({ suite, name, commit, beforeMs, afterMs })),
    )
}

/** `isRecorded`: the history ends with the run that these tests are from. */
export function attentionOf(
  history: History,
  tests: readonly Test[],
  isRecorded: boolean,
  now: number,
  dismissals: readonly Dismissal[],
): Attention {
  const isSlow = ({ outcome, durationMs = 0, group }: Test) =>
    durationMs >= SLOW_MS && outcome === 'passed' && !group.cached
  const slowTests = history.runs.length >= FEWEST_TIMINGS ? tests.filter(isSlow) : []
  return {
    troubled: troubledTests(history, now),
    slowerThanUsual: isRecorded ? [] : slowerThanUsual(history, slowTests),
    newRegressions: isRecorded ? newRegressions(history, slowTests, dismissals) : [],
  }
}
