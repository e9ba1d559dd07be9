import { type History, type RunRecord, testsIn } from '../history/history.ts'
import { recentResults } from '../history/results.ts'
import type { Outcome } from '../model/attempts.ts'
import type { Dismissal } from '../model/run.ts'
import { DAY_MS, isoDay } from '../model/time.ts'
import { mean, percentile, sum } from './math.ts'
import { type Regression, regressionsOf } from './regressions.ts'
import { type Period, previous, type RunSummary, runsIn, summaryOf } from './runs.ts'
import { Sample, type TestStats } from './test-stats.ts'
import { isBeyondRounding, isErratic, SLOW_MS } from './thresholds.ts'

export interface Overview {
  runs: number
  tests: number
  /** Of test results, skipped ones left out. */
  passRate: number | undefined
  /** Of the test job or, where that is unknown, of the tests added up. */
  averageMs: number | undefined
  jobP50Ms: number | undefined
  jobP95Ms: number | undefined
  /** Every test's average, added up. Like `slowTests`, unknown once a period's durations are no longer kept. */
  timeInTestsMs: number | undefined
  slowTests: number | undefined
}

export interface TestRow extends TestStats {
  /** Of the time in tests. */
  share: number
  previousP50Ms: number | undefined
}

export interface Day {
  day: string
  passed: number
  failed: number
  jobP50Ms: number | undefined
  jobP95Ms: number | undefined
}

export interface Stats {
  days: number
  overview: Overview
  /** The period before. */
  previous: Overview
  runsPerDay: Day[]
  broken: (TestRow & { recent: Outcome[] })[]
  flaky: (TestRow & { recent: Outcome[] })[]
  slowest: TestRow[]
  erratic: TestRow[]
  gettingSlower: TestRow[]
  /** Tests by their p50, and their share of the time. */
  distribution: { label: string; tests: number; share: number }[]
  /** The share of the time that the slowest tests take. */
  concentration: { slowest: number; share: number }[]
  suites: { suite: string; tests: number; totalMs: number; share: number; previousMs: number | undefined }[]
  regressions: Regression[]
  /** Newest first. */
  recentRuns: RunSummary[]
  /** By their share of the time. */
  tests: TestRow[]
}

const SLOWEST_LISTED = 50
const BANDS: [label: string, belowMs: number][] = [
  ['<10 ms', 10],
  ['<0.1 s', 100],
  ['<1 s', 1000],
  ['<10 s', 10_000],
  ['<1 min', 60_000],
  ['longer', Number.POSITIVE_INFINITY],
]

export const jobMsOf = ({ wallMs, testMs }: Pick<RunRecord, 'wallMs' | 'testMs'>): number => wallMs ?? testMs

function jobTimes(runs: RunRecord[]) {
  const times = runs.filter((run) => testsIn(run) > 0).map(jobMsOf)
  return {
    averageMs: times.length > 0 ? Math.round(mean(times)) : undefined,
    jobP50Ms: percentile(times, 0.5),
    jobP95Ms: percentile(times, 0.95),
  }
}

function overviewOf(runs: RunRecord[], tests: TestStats[]): Overview {
  const passes = sum(runs.map(({ counts }) => counts.passed + counts.recovered))
  const results = passes + sum(runs.map(({ counts }) => counts.failed))
  const isTimed = tests.some(({ p50Ms }) => p50Ms !== undefined)
  return {
    runs: runs.length,
    tests: tests.length || Math.max(0, ...runs.map(testsIn)),
    passRate: results > 0 ? passes / results : undefined,
    ...jobTimes(runs),
    timeInTestsMs: isTimed ? Math.round(sum(tests.map(({ meanMs }) => meanMs))) : undefined,
    slowTests: isTimed ? tests.filter(({ p50Ms = 0 }) => p50Ms >= SLOW_MS).length : undefined,
  }
}

function daysOf(runs: RunRecord[], { days, end }: Period): Day[] {
  const byDay = new Map(
    Array.from({ length: days + 1 }, (_, step) => [isoDay(end - (days - step) * DAY_MS), [] as RunRecord[]]),
  )
  for (const run of runs) byDay.get(isoDay(run.time))?.push(run)
  return Array.from(byDay, ([day, ofDay]) => {
    const passed = ofDay.filter(({ verdict }) => verdict === 'pass').length
    const { jobP50Ms, jobP95Ms } = jobTimes(ofDay)
    return { day, passed, failed: ofDay.length - passed, jobP50Ms, jobP95Ms }
  })
}

function timeBySuite(tests: TestStats[]): Map<string, { tests: number; totalMs: number }> {
  const suites = new Map<string, { tests: number; totalMs: number }>()
  for (const { suite, meanMs } of tests) {
    const known = suites.get(suite) ?? { tests: 0, totalMs: 0 }
    suites.set(suite, { tests: known.tests + 1, totalMs: known.totalMs + meanMs })
  }
  return suites
}

const growthOf = ({ p50Ms, previousP50Ms }: TestRow): number =>
  p50Ms !== undefined && previousP50Ms !== undefined && isBeyondRounding(previousP50Ms, p50Ms)
    ? p50Ms - previousP50Ms
    : 0

export function statsOf(history: History, period: Period, dismissals: readonly Dismissal[]): Stats {
  const [runs, earlierRuns] = [runsIn(history, period), runsIn(history, previous(period))]
  const [current, earlier] = [new Sample(history, runs).all(), new Sample(history, earlierRuns).all()]
  const totalMs = sum(current.map(({ meanMs }) => meanMs)) || 1
  const earlierP50 = new Map(earlier.map(({ id, p50Ms }) => [id, p50Ms]))
  const tests = current.map((test) =>
    Object.assign(test, { share: test.meanMs / totalMs, previousP50Ms: earlierP50.get(test.id) }),
  )
  tests.sort((a, b) => b.share - a.share)

  const timed = tests.filter(({ p50Ms }) => p50Ms !== undefined)
  const shareOf = (some: TestRow[]) => sum(some.map(({ share }) => share))
  const byP95 = timed.toSorted((a, b) => (b.p95Ms ?? 0) - (a.p95Ms ?? 0))
  const withRecent = (some: TestRow[]) =>
    some.map((test) => ({ ...test, recent: recentResults(runs, test.id) })).sort((a, b) => b.failures - a.failures)
  const earlierSuites = timeBySuite(earlier)
  const everSlow = tests.filter(({ maxMs = 0 }) => maxMs >= SLOW_MS).map(({ id }) => id)
  const periodStart = previous(period).end

  return {
    days: period.days,
    overview: overviewOf(runs, current),
    previous: overviewOf(earlierRuns, earlier),
    runsPerDay: daysOf(runs, period),
    broken: withRecent(tests.filter(({ isBroken }) => isBroken)),
    flaky: withRecent(tests.filter(({ isFlaky }) => isFlaky)),
    slowest: byP95.slice(0, SLOWEST_LISTED),
    erratic: byP95.filter(({ p50Ms = 0, p95Ms = 0 }) => isErratic(p50Ms, p95Ms)),
    gettingSlower: tests.filter((test) => growthOf(test) > 0).sort((a, b) => growthOf(b) - growthOf(a)),
    distribution: BANDS.map(([label, belowMs], band) => {
      const within = timed.filter(({ p50Ms = 0 }) => p50Ms < belowMs && p50Ms >= (BANDS[band - 1]?.[1] ?? 0))
      return { label, tests: within.length, share: shareOf(within) }
    }),
    concentration: [1, 10, 100, 1000, 10_000]
      .filter((slowest) => slowest < timed.length)
      .map((slowest) => ({ slowest, share: shareOf(timed.slice(0, slowest)) })),
    suites: Array.from(timeBySuite(current), ([suite, time]) => {
      return { suite, ...time, share: time.totalMs / totalMs, previousMs: earlierSuites.get(suite)?.totalMs }
    }).sort((a, b) => b.totalMs - a.totalMs),
    regressions: regressionsOf(history, everSlow, dismissals).filter(
      ({ status, time }) => status === 'open' || time > periodStart,
    ),
    recentRuns: runs.map((run) => summaryOf(history, run)).reverse(),
    tests,
  }
}

/** Broken tests, then flaky ones, each once. */
export const troubledIn = ({ broken, flaky }: Stats): Stats['broken'] => [
  ...broken,
  ...flaky.filter(({ isBroken }) => !isBroken),
]
