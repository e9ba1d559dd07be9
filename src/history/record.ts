import type { Group, Test } from '../model/test.ts'
import { bucketOf, codeOf, RESULT_BY_CODE, toStored, worseCode } from './codes.ts'
import { Column } from './column.ts'
import type { FailureNote, History, RunFacts, RunRecord } from './history.ts'
import { inOrder, nextOrder } from './order.ts'
import { trim } from './retention.ts'
import { UNKNOWN } from './test-table.ts'

export interface NewRun {
  facts: RunFacts
  tests: readonly Test[]
  /** Each `test` is a place in `tests`. */
  notes: FailureNote[]
  repositoryUrl: string
}

/** How many runs back an identical column of outcomes is looked for, to be stored once. */
const SHARING_REACH = 4

/** The history with one more run. */
export function withRun(history: History, { facts, tests, notes, repositoryUrl }: NewRun): History {
  const ids = history.tests.idsOf(tests)
  const table = history.tests.copy()
  for (let index = ids.indexOf(UNKNOWN); index >= 0; index = ids.indexOf(UNKNOWN, index + 1))
    ids[index] = table.intern(tests[index] as Test)

  const { groupIds, references } = table.data
  const outcomes = new Uint8Array(table.size)
  const buckets = new Uint8Array(table.size)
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
    const code = codeOf(test.outcome, group.cached)
    outcomes[id] = worseCode(outcomes[id] ?? 0, code)
    if (RESULT_BY_CODE[code]?.isAttempt) buckets[id] = Math.max(buckets[id] ?? 0, bucketOf(test.durationMs))
  }
  const durations = buckets.map((bucket, id) => toStored(bucket, (references[id] ||= bucket)))

  const earlier = history.runs.slice(-SHARING_REACH).findLast((run) => run.outcomes?.equals(outcomes))
  const run: RunRecord = {
    ...facts,
    order: nextOrder(history.runs, facts.time),
    notes: notes.map((note) => ({ ...note, test: ids[note.test] ?? UNKNOWN })),
    outcomes: earlier?.outcomes ?? Column.of(outcomes),
    durations: buckets.some(Boolean) ? Column.of(durations) : undefined,
  }
  const runs = inOrder([...history.runs, run])
  return trim({ ...history, tests: table, runs, repositoryUrl: repositoryUrl || history.repositoryUrl })
}
