import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

export const PROFILE_SUFFIX = '.cover'

const linesOf = (path: string): string[] => readFileSync(path, 'utf8').split('\n').filter(Boolean)
const blockOf = (line: string): string => line.slice(0, line.lastIndexOf(' '))
const isCovered = (line: string): boolean => !line.endsWith(' 0')

/** Adds to the run's coverage profile the blocks that only its reruns reached. Theirs are in `folder`. */
export function mergeProfiles(path: string, folder: string): void {
  if (!existsSync(path)) return
  const [mode = '', ...own] = linesOf(path)
  const reruns = readdirSync(folder).filter((name) => name.endsWith(PROFILE_SUFFIX))
  const later = reruns.flatMap((name) => linesOf(join(folder, name)).slice(1))
  const byBlock = (lines: string[]) => new Map(lines.map((line) => [blockOf(line), line]))
  const [known, covered, best] = [
    byBlock(own),
    byBlock(own.filter(isCovered)),
    byBlock([...later, ...later.filter(isCovered)]),
  ]
  const improved = own.map((line) => (covered.has(blockOf(line)) ? line : (best.get(blockOf(line)) ?? line)))
  const added = [...best].filter(([block]) => !known.has(block)).map(([, line]) => line)
  writeFileSync(path, `${[mode, ...improved, ...added].join('\n')}\n`)
}
