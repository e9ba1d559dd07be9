import { readFileSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { append } from '../model/collections.ts'
import type { ReportFile } from './find.ts'

/** Reports that are attempts at the same tests. An ordinary report is a series of one. */
export interface Series {
  /** Oldest first. Each may have several files. */
  attempts: ReportFile[][]
  /** Each attempt runs every test again, so it replaces the one before. Otherwise it has only those that failed. */
  isWhole: boolean
}

/** Where runners keep earlier attempts. `last` is the name of the final one, which lies in the folder `top`. */
const LAYOUTS = [
  {
    // Bazel's --flaky_test_attempts
    path: /^(?<series>(?<top>.*)[\\/]test_attempts)[\\/]attempt_(?<number>\d+)\.xml$/,
    last: () => 'test.xml',
    isWhole: true,
  },
  {
    // Microsoft.Testing.Platform's --retry-failed-tests
    path: /^(?<series>(?<top>.*)[\\/]Retries[\\/][^\\/]+)[\\/](?<number>\d+)[\\/][^\\/]+$/,
    last: (path: string) => basename(path),
    isWhole: false,
  },
]

interface Found {
  byNumber: Map<number, ReportFile[]>
  lastPaths: Set<string>
  isWhole: boolean
}

function isCopy(one: ReportFile, other: ReportFile): boolean {
  try {
    return (
      statSync(one.path).size === statSync(other.path).size && readFileSync(one.path).equals(readFileSync(other.path))
    )
  } catch {
    return false
  }
}

/** Sorts report files into series. One that cannot be tied to exactly one series stands alone, and excuses nothing. */
export function seriesOf(files: readonly ReportFile[]): Series[] {
  const found = new Map<string, Found>()
  const others = files.filter((file) => {
    const layout = LAYOUTS.find(({ path }) => path.test(file.path))
    if (!layout) return true
    const { series = '', top = '', number } = layout.path.exec(file.path)?.groups ?? {}
    const known: Found = found.get(series) ?? { byNumber: new Map(), lastPaths: new Set(), isWhole: layout.isWhole }
    append(known.byNumber, Number(number), file)
    known.lastPaths.add(join(top, layout.last(file.path)))
    found.set(series, known)
    return false
  })

  const all = [...found.values()].map(({ byNumber, ...rest }) => ({
    ...rest,
    earlier: [...byNumber].sort(([a], [b]) => a - b).map(([, attempt]) => attempt),
    last: [] as ReportFile[],
  }))
  const alone = others.filter((file) => {
    const owners = all.filter(({ lastPaths }) => lastPaths.has(file.path))
    if (owners.some(({ earlier, isWhole }) => !isWhole && earlier.at(-1)?.some((one) => isCopy(one, file))))
      return false
    if (owners.length === 1) owners[0]?.last.push(file)
    return owners.length !== 1
  })
  return [
    ...alone.map((file) => ({ attempts: [[file]], isWhole: true })),
    ...all.map(({ earlier, last, isWhole }) => ({ attempts: [...earlier, last], isWhole })),
  ]
}
