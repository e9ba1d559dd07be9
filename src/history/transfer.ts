import { fromStored, toStored } from './codes.ts'
import { Column } from './column.ts'
import type { RunRecord } from './history.ts'
import { type TestTable, UNKNOWN } from './test-table.ts'

/** Rewrites runs for another table, adding the tests that `keeps` accepts and the table lacks. */
export function transfer(
  runs: readonly RunRecord[],
  from: TestTable,
  to: TestTable,
  keeps = (_id: number) => true,
): RunRecord[] {
  const ids = from.data.names.map((_, id) => {
    if (!keeps(id)) return UNKNOWN
    const size = to.size
    const target = to.intern(from.nameOf(id))
    if (target === size) to.data.groupIds[target] = to.internGroup(from.groupOf(id))
    to.data.references[target] ||= from.data.references[id] ?? 0
    return target
  })

  const rewritten = new Map<Column, Column>()
  const rewrite = (column: Column | undefined, convert: (value: number, id: number, target: number) => number) => {
    if (!column || rewritten.has(column)) return column && rewritten.get(column)
    const values = new Uint8Array(to.size)
    column.values.forEach((value, id) => {
      const target = ids[id] ?? UNKNOWN
      if (target !== UNKNOWN) values[target] = convert(value, id, target)
    })
    rewritten.set(column, Column.of(values))
    return rewritten.get(column)
  }
  const rebase = (stored: number, id: number, target: number) =>
    toStored(fromStored(stored, from.data.references[id] ?? 0), to.data.references[target] ?? 0)

  return runs.map((run) => ({
    ...run,
    notes: run.notes
      .map((note) => ({ ...note, test: ids[note.test] ?? UNKNOWN }))
      .filter(({ test }) => test !== UNKNOWN),
    outcomes: rewrite(run.outcomes, (code) => code),
    durations: rewrite(run.durations, rebase),
  }))
}
