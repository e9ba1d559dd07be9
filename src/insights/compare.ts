import type { History, RunRecord } from '../history/history.ts'
import { ranIn, resultIn } from '../history/results.ts'
import { Misuse } from '../model/problem.ts'
import type { TestName } from '../model/test.ts'
import { differSignificantly, mean, median, percentile } from './math.ts'
import { passingTimings } from './runs.ts'
import { isBeyondRounding, isNoticeable, isPlain, isRegressed } from './thresholds.ts'

export const LABELS = ['regressed', 'slower', 'faster', 'new', 'removed', 'unchanged'] as const
export type Label = (typeof LABELS)[number]

export interface Side {
  results: number
  failures: number
  p50Ms: number | undefined
}

export interface ComparedTest extends TestName {
  id: number
  label: Label
  before: Side
  after: Side
}

export interface Comparison {
  runsBefore: number
  runsAfter: number
  /** By label, then by the size of the change. */
  tests: ComparedTest[]
}

const FEWEST_FOR_SIGNIFICANCE = 3

function sideOf(history: History, runs: readonly RunRecord[], id: number): [Side, durations: number[]] {
  const ran = runs.filter((run) => ranIn(run, id))
  const durations = passingTimings(history, runs, id).map(({ ms }) => ms)
  return [
    {
      results: ran.length,
      failures: ran.filter((run) => resultIn(run, id)?.isFailure).length,
      p50Ms: percentile(durations, 0.5),
    },
    durations,
  ]
}

/** One stored step can hide a change of 1%. Means see through that, but only if the durations vary. */
const mayBeRounding = (earlier: number[], later: number[]): boolean =>
  !isBeyondRounding(median(earlier), median(later)) &&
  (new Set([...earlier, ...later]).size <= 2 || !isNoticeable(mean(earlier), mean(later)))

function labelOf([before, earlier]: [Side, number[]], [after, later]: [Side, number[]]): Label {
  if (before.results === 0) return 'new'
  if (after.results === 0) return 'removed'
  if (before.p50Ms === undefined || after.p50Ms === undefined) return 'unchanged'
  const hasChanged =
    Math.min(earlier.length, later.length) >= FEWEST_FOR_SIGNIFICANCE
      ? isNoticeable(before.p50Ms, after.p50Ms) && !mayBeRounding(earlier, later) && differSignificantly(earlier, later)
      : isPlain(before.p50Ms, after.p50Ms)
  if (!hasChanged) return 'unchanged'
  if (isRegressed(before.p50Ms, after.p50Ms)) return 'regressed'
  return after.p50Ms > before.p50Ms ? 'slower' : 'faster'
}

function compareRuns(history: History, earlier: readonly RunRecord[], later: readonly RunRecord[]): Comparison {
  const tests: ComparedTest[] = []
  for (let id = 0; id < history.tests.size; id++) {
    const [before, after] = [sideOf(history, earlier, id), sideOf(history, later, id)]
    if (before[0].results + after[0].results === 0) continue
    tests.push({ id, ...history.tests.nameOf(id), label: labelOf(before, after), before: before[0], after: after[0] })
  }
  const size = ({ before, after }: ComparedTest) => Math.abs((after.p50Ms ?? 0) - (before.p50Ms ?? 0))
  tests.sort((a, b) => LABELS.indexOf(a.label) - LABELS.indexOf(b.label) || size(b) - size(a))
  return { runsBefore: earlier.length, runsAfter: later.length, tests }
}

/** That many runs before the one at `place` against that many from it on. */
export const compareAround = (history: History, place: number, runs: number): Comparison =>
  compareRuns(history, history.runs.slice(Math.max(0, place - runs), place), history.runs.slice(place, place + runs))

/** The place of a commit's first run. */
export function placeOfCommit({ runs }: History, prefix: string): number {
  const matches = ({ commit }: RunRecord) => prefix !== '' && commit.startsWith(prefix.toLowerCase())
  const commits = new Set(runs.filter(matches).map(({ commit }) => commit))
  if (commits.size === 0) throw new Misuse(`No recorded run is of the commit "${prefix}".`)
  if (commits.size > 1) throw new Misuse(`"${prefix}" starts ${commits.size} recorded commits. Give more of it.`)
  const place = runs.findIndex(matches)
  if (place === 0) throw new Misuse(`No run is recorded before the commit "${prefix}".`)
  return place
}
