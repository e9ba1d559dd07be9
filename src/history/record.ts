import type { Group, Test } from '../model/test.ts'
import { bucketOf, CACHED, CODES, PASSED, toStored, withoutCached } from './codes.ts'
import { Column } from './column.ts'
import { type History, inOrder, type RunFacts, type RunRecord } from './history.ts'
import { trim } from './retention.ts'
import { UNKNOWN } from './test-table.ts'

export interface NewRun {
  facts: RunFacts
  tests: readonly Test[]
  notes: { test: Test; signatures: string[]; headline: string }[]
  repositoryUrl: string
}

/** How many runs back an identical column of outcomes is looked for, to be stored once. */
const SHARING_REACH = 4

/** A re-run goes beside the run that it repeats or, if that is not recorded, before the runs that were started later. */
function orderOf({ runId, attempt, time }: RunFacts, runs: readonly RunRecord[]): number {
  if (attempt === 1) return time
  const repeated = runs.find((run) => run.runId === runId)
  if (repeated) return repeated.order
  const later = runs.find((run) => Number(run.runId) > Number(runId))
  return later ? later.order - 1 : time
}

/** The history with one more run. */
export function withRun(history: History, { facts, tests, notes, repositoryUrl }: NewRun): History {
  const ids = history.tests.idsOf(tests)
  const table = history.tests.copy()
  for (const [index, id] of ids.entries()) if (id === UNKNOWN) ids[index] = table.intern(tests[index] as Test)

  const { groupIds, references } = table.data
  const outcomes = new Uint8Array(table.size)
  const buckets = new Uint8Array(table.size)
  const noted = new Map(notes.map(({ test }) => [test, UNKNOWN]))
  let group: Group | undefined
  let groupId = 0
  for (let index = 0; index < tests.length; index++) {
    const test = tests[index] as Test
    const id = ids[index] as number
    if (test.group !== group) {
      group = test.group
      groupId = table.internGroup(group)
    }
    groupIds[id] = groupId
    const code = CODES[test.outcome]
    if (code > PASSED && noted.has(test)) noted.set(test, id)
    if (code > withoutCached(outcomes[id] ?? 0)) outcomes[id] = code + (group.cached ? CACHED : 0)
    if (code >= PASSED && !group.cached) buckets[id] = Math.max(buckets[id] ?? 0, bucketOf(test.durationMs))
  }
  const durations = buckets.map((bucket, id) => toStored(bucket, (references[id] ||= bucket)))

  const earlier = history.runs.slice(-SHARING_REACH).findLast((run) => run.outcomes?.equals(outcomes))
  const run: RunRecord = {
    ...facts,
    order: orderOf(facts, history.runs),
    notes: notes.map(({ test, ...note }) => ({ ...note, test: noted.get(test) ?? UNKNOWN })),
    outcomes: earlier?.outcomes ?? Column.of(outcomes),
    durations: buckets.some(Boolean) ? Column.of(durations) : undefined,
  }
  const runs = inOrder([...history.runs, run])
  return trim({ ...history, tests: table, runs, repositoryUrl: repositoryUrl || history.repositoryUrl })
}
