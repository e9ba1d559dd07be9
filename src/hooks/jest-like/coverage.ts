import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** Istanbul's, which both runners use whatever measures the coverage. */
export interface CoverageMap {
  fileCoverageFor(file: string): { s: Record<string, number> }
  filter(keeps: (file: string) => boolean): void
  merge(other: unknown): void
}

/** Gives the file's path. */
export function saveCoverage(map: CoverageMap, folder: string): string {
  const path = join(folder, 'coverage.json')
  writeFileSync(path, JSON.stringify(map))
  return path
}

export function mergeCoverage(map: CoverageMap, saved: string): void {
  // The entry for a file that nothing loaded can have statements and branches that its real one has not.
  map.filter((file) => Object.values(map.fileCoverageFor(file).s).some(Boolean))
  map.merge(JSON.parse(readFileSync(saved, 'utf8')))
}
