import type { History, RunRecord } from '../history/history.ts'
import { ranIn } from '../history/results.ts'
import type { Dismissal } from '../model/run.ts'
import type { TestName } from '../model/test.ts'
import { mean, median } from './math.ts'
import { passingTimings } from './runs.ts'
import { isRegressed } from './thresholds.ts'

export interface SlowerTest extends TestName {
  id: number
  beforeMs: number
  afterMs: number
  isResolved: boolean
}

export interface Regression {
  commit: string
  time: number
  status: 'open' | 'resolved' | 'dismissed'
  /** Why it was dismissed. */
  reason?: string | undefined
  tests: SlowerTest[]
}

const FEWEST_A_SIDE = 5
const MOST_A_SIDE = 10
const LEAST_Z = 6
/** Durations are stored in steps of 5.5%, which is noise of about this much even in a steady test. */
const LEAST_NOISE = 0.02
/** The median of |a - b| for two draws from a normal distribution, in standard deviations. */
const MEDIAN_DIFFERENCE = 0.954
const RUNS_TO_BE_GONE = 10
const STATUS_ORDER = ['open', 'dismissed', 'resolved']

const sidesOf = (values: number[], at: number, reach = MOST_A_SIDE): [before: number[], after: number[]] => [
  values.slice(Math.max(0, at - reach), at),
  values.slice(at, at + reach),
]

/** The places in a series where the duration steps up and stays up. Noise, spikes and drift are no steps. */
function stepsIn(durations: number[]): number[] {
  const logs = durations.map((ms) => Math.log(ms + 1))
  const differences = logs.slice(1).map((value, index) => Math.abs(value - (logs[index] as number)))
  const noise = Math.max(LEAST_NOISE, median(differences) / MEDIAN_DIFFERENCE)
  const totals = [0]
  for (const value of logs) totals.push((totals.at(-1) as number) + value)
  const meanOf = (from: number, to: number) => ((totals[to] as number) - (totals[from] as number)) / (to - from)
  const scores = logs.map((_, at) => {
    const [from, to] = [Math.max(0, at - MOST_A_SIDE), Math.min(logs.length, at + MOST_A_SIDE)]
    if (at - from < FEWEST_A_SIDE || to - at < FEWEST_A_SIDE) return 0
    return (meanOf(at, to) - meanOf(from, at)) / (noise * Math.sqrt(1 / (at - from) + 1 / (to - at)))
  })

  const isSudden = (at: number) => {
    const [before, after] = sidesOf(logs, at)
    const rise = mean(after) - mean(before)
    const middle = mean(before) + rise / 2
    const [nearBefore, nearAfter] = sidesOf(logs, at, FEWEST_A_SIDE)
    const agree =
      nearBefore.filter((value) => value < middle).length >= 4 &&
      nearAfter.filter((value) => value > middle).length >= 4
    // Under a steady drift, the three runs on each side would differ by only this share of the whole rise.
    const driftShare = 6 / (before.length + after.length)
    const jump = meanOf(at, at + 3) - meanOf(at - 3, at)
    return (
      agree &&
      (logs[at - 1] as number) < middle &&
      (logs[at] as number) > middle &&
      jump + noise > (rise * (1 + driftShare)) / 2
    )
  }

  const steps: number[] = []
  const candidates = scores.flatMap((score, at) => (score >= LEAST_Z && isSudden(at) ? [at] : []))
  for (const at of candidates.sort((a, b) => (scores[b] as number) - (scores[a] as number))) {
    if (steps.every((other) => Math.abs(other - at) >= FEWEST_A_SIDE)) steps.push(at)
  }
  return steps
}

function isFastAgain(since: number[], beforeMs: number, afterMs: number): boolean {
  const isFast = (window: number[]) =>
    !isRegressed(beforeMs, median(window)) && median(window) < Math.sqrt((beforeMs + 1) * afterMs)
  const wasFastFor10 = (_: number, from: number) =>
    from + MOST_A_SIDE <= since.length && isFast(since.slice(from, from + MOST_A_SIDE))
  return isFast(since.slice(-FEWEST_A_SIDE)) || since.some(wasFastFor10)
}

function* slowdownsOf(history: History, id: number): Generator<{ run: RunRecord; test: SlowerTest }> {
  const timings = passingTimings(history, history.runs, id)
  const durations = timings.map(({ ms }) => ms)
  for (const at of stepsIn(durations)) {
    const [beforeMs = 0, afterMs = 0] = sidesOf(durations, at).map(median)
    const run = timings[at]?.run as RunRecord
    // A commit that had already run fast is not the cause.
    if (!isRegressed(beforeMs, afterMs) || (run.commit && run.commit === timings[at - 1]?.run.commit)) continue
    const isGone = history.runs.slice(-RUNS_TO_BE_GONE).every((recent) => !ranIn(recent, id))
    const isResolved = isGone || isFastAgain(durations.slice(at), beforeMs, afterMs)
    yield { run, test: { id, ...history.tests.nameOf(id), beforeMs, afterMs, isResolved } }
  }
}

/** Commits after which some of these tests became slower. Open ones first, then the newest. */
export function regressionsOf(
  history: History,
  ids: readonly number[],
  dismissals: readonly Dismissal[],
): Regression[] {
  const byCommit = new Map<string, Regression>()
  for (const id of ids) {
    for (const { run, test } of slowdownsOf(history, id)) {
      const regression = byCommit.get(run.commit || run.uid) ?? {
        commit: run.commit,
        time: run.time,
        status: 'resolved',
        tests: [],
      }
      byCommit.set(run.commit || run.uid, regression)
      regression.tests.push(test)
      if (!test.isResolved) regression.status = 'open'
    }
  }
  const regressions = [...byCommit.values()].map((regression): Regression => {
    const dismissal = dismissals.find(({ commit }) => regression.commit.startsWith(commit))
    regression.tests.sort((a, b) => b.afterMs - b.beforeMs - (a.afterMs - a.beforeMs))
    return dismissal ? { ...regression, status: 'dismissed', reason: dismissal.reason } : regression
  })
  return regressions.sort((a, b) => STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status) || b.time - a.time)
}
