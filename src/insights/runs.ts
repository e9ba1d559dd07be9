import { type History, type RunRecord, runUrl, testsIn } from '../history/history.ts'
import { durationIn, resultIn } from '../history/results.ts'
import { DAY_MS } from '../model/time.ts'

export const PERIODS = [7, 30, 90] as const

export interface Period {
  days: number
  end: number
}

export const previous = ({ days, end }: Period): Period => ({ days, end: end - days * DAY_MS })

export const runsIn = (history: History, { days, end }: Period): RunRecord[] =>
  history.runs.filter(({ time }) => time > end - days * DAY_MS && time <= end)

/** A run as the views list it. */
export interface RunSummary
  extends Pick<RunRecord, 'uid' | 'commit' | 'attempt' | 'time' | 'verdict' | 'counts' | 'wallMs' | 'testMs'> {
  hasReport: boolean
  url: string | undefined
}

export function summaryOf(history: History, run: RunRecord): RunSummary {
  const { uid, commit, attempt, time, verdict, counts, wallMs, testMs } = run
  const hasReport = testsIn(run) > 0 || run.isSound
  return { uid, commit, attempt, time, verdict, counts, wallMs, testMs, hasReport, url: runUrl(history, run) }
}

export interface Timing {
  run: RunRecord
  ms: number
}

/** A test's passing, uncached durations. Failures are left out, since they are often timeouts. */
export function passingTimings(history: History, runs: readonly RunRecord[], id: number): Timing[] {
  const timings: Timing[] = []
  for (const run of runs) {
    const ms = durationIn(history, run, id)
    if (ms !== undefined && resultIn(run, id)?.isPass) timings.push({ run, ms })
  }
  return timings
}
