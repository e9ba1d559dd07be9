import { deflateSync, inflateSync } from 'node:zlib'
import type { KnownGroup } from '../model/sources.ts'
import { Column } from './column.ts'
import type { History, RunRecord } from './history.ts'
import { TestTable } from './test-table.ts'

/** The first block. Columns are given by their place among the blocks after the names. */
interface Index extends Omit<History, 'tests' | 'runs'> {
  runs: (Omit<RunRecord, 'outcomes' | 'durations'> & {
    outcomes?: number | undefined
    durations?: number | undefined
  })[]
  groups: KnownGroup[]
  suites: Stretch<string>[]
  groupIds: Stretch<number>[]
}

/** A value, and how many tests in a row have it. */
type Stretch<T> = [value: T, length: number]

function stretchesOf<T>(values: readonly T[]): Stretch<T>[] {
  const stretches: Stretch<T>[] = []
  for (const value of values) {
    const last = stretches[stretches.length - 1]
    if (last && last[0] === value) last[1]++
    else stretches.push([value, 1])
  }
  return stretches
}

function valuesOf<T>(stretches: Stretch<T>[]): T[] {
  const values: T[] = []
  for (const [value, length] of stretches) for (let left = length; left > 0; left--) values.push(value)
  return values
}

const packText = (text: string): Uint8Array => deflateSync(new TextEncoder().encode(text), { level: 3 })
const unpackText = (packed: Uint8Array): string =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(inflateSync(packed))

function joinBlocks(blocks: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(blocks.reduce((size, block) => size + 4 + block.length, 0))
  const view = new DataView(bytes.buffer)
  let offset = 0
  for (const block of blocks) {
    view.setUint32(offset, block.length, true)
    bytes.set(block, offset + 4)
    offset += 4 + block.length
  }
  return bytes
}

function splitBlocks(bytes: Uint8Array): Uint8Array[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  const blocks: Uint8Array[] = []
  for (let offset = 0; offset < bytes.length;) {
    const end = offset + 4 + view.getUint32(offset, true)
    blocks.push(bytes.subarray(offset + 4, end))
    offset = end
  }
  return blocks
}

/** The body of a stored history, which docs/history.md describes. The dashboard reads it in the browser too. */
export function pack({ tests, runs, ...rest }: History): Uint8Array {
  const { suites, names, groups, groupIds, references } = tests.data
  const columns = new Map<Column, number>()
  const placeOf = (column: Column | undefined) => {
    if (column && !columns.has(column)) columns.set(column, columns.size)
    return column && columns.get(column)
  }
  const index: Index = {
    ...rest,
    runs: runs.map((run) => ({ ...run, outcomes: placeOf(run.outcomes), durations: placeOf(run.durations) })),
    groups,
    suites: stretchesOf(suites),
    groupIds: stretchesOf(groupIds),
  }
  const head = [
    packText(JSON.stringify(index)),
    packText(names.join('\0')),
    Column.of(new Uint8Array(references)).packed,
  ]
  return joinBlocks([...head, ...Array.from(columns.keys(), (column) => column.packed)])
}

export function unpack(bytes: Uint8Array): History {
  const [indexBlock, namesBlock, referencesBlock, ...packed] = splitBlocks(bytes)
  if (!indexBlock || !namesBlock || !referencesBlock) throw new Error('a block is missing')
  const { runs, groups, suites, groupIds, ...rest }: Index = JSON.parse(unpackText(indexBlock))
  const columns = packed.map(Column.unpack)
  const columnAt = (place: number | undefined) => (place === undefined ? undefined : columns[place])
  const references = Array.from(Column.unpack(referencesBlock).values)
  const names = references.length > 0 ? unpackText(namesBlock).split('\0') : []
  return {
    ...rest,
    tests: new TestTable({ suites: valuesOf(suites), names, groups, groupIds: valuesOf(groupIds), references }),
    runs: runs.map((run) => ({ ...run, outcomes: columnAt(run.outcomes), durations: columnAt(run.durations) })),
  }
}
