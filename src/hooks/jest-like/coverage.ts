import { existsSync, readFileSync, writeFileSync } from 'node:fs'

/** Istanbul's, which both runners use whatever measures the coverage. */
export interface CoverageMap {
  fileCoverageFor(file: string): { s: Record<string, number> }
  filter(keeps: (file: string) => boolean): void
  merge(other: unknown): void
}

export const saveCoverage = (map: CoverageMap, path: string): void => writeFileSync(path, JSON.stringify(map))

export function addSavedCoverage(map: CoverageMap, path: string): void {
  if (!existsSync(path)) return
  // The entry for a file that nothing loaded can have statements and branches that its real one has not.
  map.filter((file) => Object.values(map.fileCoverageFor(file).s).some(Boolean))
  map.merge(JSON.parse(readFileSync(path, 'utf8')))
}
