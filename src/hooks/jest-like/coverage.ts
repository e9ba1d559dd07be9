import { existsSync, readFileSync, writeFileSync } from 'node:fs'

interface FileCoverage {
  /** How often each statement ran. */
  s: Record<string, number>
}

/** Istanbul's, which both runners use whatever measures the coverage. */
export interface CoverageMap {
  fileCoverageFor(file: string): FileCoverage
  files(): string[]
  filter(keeps: (file: string) => boolean): void
  merge(other: unknown): void
}

const wasLoaded = ({ s }: FileCoverage): boolean => Object.values(s).some(Boolean)

export const saveCoverage = (map: CoverageMap, path: string): void => writeFileSync(path, JSON.stringify(map))

export function addSavedCoverage(map: CoverageMap, path: string): void {
  if (!existsSync(path)) return
  const saved: Record<string, FileCoverage> = JSON.parse(readFileSync(path, 'utf8'))
  // The entry for a file that nothing loaded can have statements and branches that its real one has not.
  map.filter((file) => wasLoaded(map.fileCoverageFor(file)) || !saved[file])
  const loaded = new Set(map.files())
  map.merge(Object.fromEntries(Object.entries(saved).filter(([file, entry]) => wasLoaded(entry) || !loaded.has(file))))
}
