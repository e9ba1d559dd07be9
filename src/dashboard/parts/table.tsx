import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { number } from '../../model/words.ts'
import { Empty } from './layout.tsx'

export interface Column<T> {
  title: string
  cell(row: T): ComponentChildren
  /** `wide` takes the spare room. `extra` is left out on a phone. */
  kind?: 'wide' | 'number' | 'extra' | 'number extra'
}

const ROWS_A_STEP = 100

export function Table<T>(props: {
  rows: readonly T[]
  columns: Column<NoInfer<T>>[]
  empty: string
  firstRows?: number
}) {
  const { rows, columns, empty, firstRows = 10 } = props
  const [shown, setShown] = useState(firstRows)
  if (rows.length === 0) return <Empty>{empty}</Empty>
  return (
    <>
      <table>
        <thead>
          <tr>
            {columns.map(({ title, kind }) => (
              <th key={title} scope="col" class={kind}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map((row) => (
            <tr key={row}>
              {columns.map(({ title, kind, cell }) => (
                <td key={title} class={kind}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <button type="button" class="more" onClick={() => setShown(shown + ROWS_A_STEP)}>
          Show more ({number(rows.length - shown)} left)
        </button>
      )}
    </>
  )
}
