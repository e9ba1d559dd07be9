import { stripVTControlCharacters } from 'node:util'
import type { Outcome } from '../model/attempts.ts'
import { oneLine } from './document.ts'
import type { Paint, Style } from './terminal.ts'
import { marks } from './wording.ts'

const BARS = '▁▂▃▄▅▆▇█'
const MOST_BARS = 60
const STYLES: Partial<Record<Outcome, Style>> = { passed: 'green', failed: 'red', crashed: 'red', recovered: 'yellow' }

const widthOf = (cell: string): number => stripVTControlCharacters(cell).length

/** A header that starts with `>` aligns its column to the right. Names go last, where their width cannot matter. */
export function table(headers: string[], rows: string[][], paint: Paint): string[] {
  const titles = headers.map((header) => header.replace(/^>/, ''))
  const widths = titles.map((title, column) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), title.length),
  )
  const line = (cells: string[]) => {
    const padded = cells.map((cell, column) => {
      const padding = ' '.repeat((widths[column] ?? 0) - widthOf(cell))
      return headers[column]?.startsWith('>') ? padding + cell : cell + padding
    })
    return oneLine(`  ${padded.join('  ')}`).trimEnd()
  }
  return [paint('dim', line(titles)), ...rows.map(line)]
}

/** A titled table of the first `most` items, or nothing if there are none. */
export function titledTable<T>(
  title: string,
  items: readonly T[],
  most: number,
  columns: Record<string, (item: T) => string>,
  paint: Paint,
): string[] {
  if (items.length === 0) return []
  const rows = items.slice(0, most).map((item) => Object.values(columns).map((cell) => cell(item)))
  const rest = items.length > most ? [paint('dim', `  and ${items.length - most} more (--json has them all)`)] : []
  return ['', paint('bold', title), ...table(Object.keys(columns), rows, paint), ...rest]
}

/** One bar for each of the latest values, against the highest. */
export function sparkline(
  values: readonly (number | undefined)[],
  paintBar = (bar: string, _index: number) => bar,
): string {
  const start = Math.max(0, values.length - MOST_BARS)
  const highest = Math.max(1, ...values.slice(start).map((value) => value ?? 0))
  const bar = (value: number | undefined) =>
    value === undefined ? ' ' : BARS.charAt(Math.round((value / highest) * (BARS.length - 1)))
  return values
    .slice(start)
    .map((value, index) => paintBar(bar(value), start + index))
    .join('')
}

export const paintOutcome = (text: string, outcome: Outcome, paint: Paint): string =>
  paint(STYLES[outcome] ?? 'dim', text)

export const paintedMarks = (results: readonly Outcome[], paint: Paint): string =>
  results.map((outcome) => paintOutcome(marks([outcome]), outcome, paint)).join('')
