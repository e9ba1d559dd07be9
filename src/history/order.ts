import type { RunFacts, RunRecord } from './history.ts'

/** How many of the latest runs have a say in what time it is. */
const CLOCKS_ASKED = 11

type Created = Pick<RunFacts, 'runId' | 'attempt'>

const byCreation = (a: Created, b: Created): number => Number(a.runId) - Number(b.runId) || a.attempt - b.attempt

/** As they were recorded, except that a workflow's runs go as GitHub created them, each re-run beside its first attempt. */
export function inOrder(runs: readonly RunRecord[]): RunRecord[] {
  const recorded = runs.toSorted((a, b) => a.order - b.order)
  const created = recorded.filter(({ runId }) => runId).sort(byCreation)
  let next = 0
  return recorded.map((run) => (run.runId ? (created[next++] as RunRecord) : run))
}

/** A time, so that histories interleave when merged, but never one before a run that is already there. */
export const nextOrder = (runs: readonly RunRecord[], time: number): number =>
  runs.reduce((order, run) => Math.max(order, run.order + 1), time)

/** The runs that GitHub did not create after this one. */
export const runsUpTo = (runs: readonly RunRecord[], run: Created): readonly RunRecord[] =>
  run.runId ? runs.filter((other) => !other.runId || byCreation(other, run) <= 0) : runs

/** About when the latest runs were. A few wrong clocks do not move it. */
export function presentOf(runs: readonly RunRecord[]): number {
  const times = runs.slice(-CLOCKS_ASKED).map(({ time }) => time)
  return times.sort((a, b) => a - b)[Math.floor((times.length - 1) / 2)] ?? 0
}
