import { DAY_MS } from '../model/time.ts'
import type { Column } from './column.ts'
import { withoutOldDetail } from './detail.ts'
import type { History, RunRecord } from './history.ts'
import { testsIn } from './history.ts'
import { presentOf } from './order.ts'
import { TestTable } from './test-table.ts'
import { transfer } from './transfer.ts'

export const EVIDENCE_RUNS = 500
export const EVIDENCE_DAYS = 30
const RUN_DAYS = 365
const MOST_RUNS = 10_000
const DETAIL_DAYS = 90
const RUNS_IN_FULL = 100
const MOST_RUNS_WITH_OUTCOMES = 2000
/** Durations take the space, about a third of a byte each. */
const MOST_DURATIONS = 8_000_000
const FEWEST_TIMED_RUNS = 200
/** Beyond the tests of a run, how many of earlier runs are kept. It bounds a suite whose names change in every run. */
const MOST_FORMER_TESTS = 200_000

/** Drops the durations of older runs until `most` have them, leaving an even sample. */
function thinned(runs: RunRecord[], most: number): RunRecord[] {
  const timed = runs.flatMap((run, index) => (run.durations ? [index] : []))
  while (timed.length > most) {
    const gapLeftBy = (place: number) => (timed[place + 1] ?? 0) - (timed[place - 1] ?? 0)
    let victim = 1
    for (let place = 2; place < timed.length - RUNS_IN_FULL; place++)
      if (gapLeftBy(place) < gapLeftBy(victim)) victim = place
    const [index = 0] = timed.splice(victim, 1)
    runs[index] = { ...(runs[index] as RunRecord), durations: undefined }
  }
  return runs
}

/** Removes the tests that no kept run mentions. It rewrites every column, so it waits until the table has grown. */
function swept(history: History, largestRun: number): History {
  const { tests, runs, sweptSize } = history
  if (tests.size <= 1.25 * Math.max(sweptSize, largestRun) + 1000) return history
  const isKept = new Uint8Array(tests.size)
  let kept = 0
  for (const column of new Set<Column | undefined>(runs.map((run) => run.outcomes).reverse())) {
    if (kept > largestRun + MOST_FORMER_TESTS) break
    column?.values.forEach((code, id) => {
      if (code && !isKept[id]) kept += isKept[id] = 1
    })
  }
  if (kept === tests.size) return { ...history, sweptSize: kept }
  const table = new TestTable()
  return { ...history, runs: transfer(runs, tests, table, (id) => isKept[id] === 1), tests: table, sweptSize: kept }
}

/** Keeps a history's size bounded, however busy the branch. Ages count from its latest runs. */
export function trim(history: History): History {
  const now = presentOf(history.runs)
  const kept: RunRecord[] = []
  for (const [index, run] of history.runs.entries()) {
    const newer = history.runs.length - 1 - index
    const days = (now - run.time) / DAY_MS
    if (newer >= MOST_RUNS || (newer >= EVIDENCE_RUNS && days > RUN_DAYS)) continue
    const durations = newer < RUNS_IN_FULL || days <= DETAIL_DAYS ? run.durations : undefined
    const keepsOutcomes = durations || newer < EVIDENCE_RUNS || (newer < MOST_RUNS_WITH_OUTCOMES && days <= DETAIL_DAYS)
    if (keepsOutcomes) kept.push(durations === run.durations ? run : { ...run, durations })
    else kept.push(run.outcomes ? { ...run, durations, outcomes: undefined, notes: [] } : run)
  }
  const largestRun = Math.max(1, ...kept.slice(-RUNS_IN_FULL).map((run) => testsIn(run) + run.counts.notRun))
  const mostTimed = Math.min(MOST_RUNS_WITH_OUTCOMES, Math.max(FEWEST_TIMED_RUNS, MOST_DURATIONS / largestRun))
  return swept({ ...history, runs: withoutOldDetail(thinned(kept, mostTimed)) }, largestRun)
}
