import type { Found, ReportFile } from './find.ts'

/** Which files are left over from before the tests ran, and how to say so. */
export interface Freshness {
  isStale(file: ReportFile): boolean
  explanation: string
}

/** Some file systems and archives keep times only to this step. */
const COARSE_CLOCK_MS = 2000

export const writtenSince = (jobStartMs: number): Freshness => ({
  isStale: ({ modifiedMs }) => modifiedMs + (modifiedMs % 1000 === 0 ? COARSE_CLOCK_MS : 0) < jobStartMs,
  explanation: 'It was last modified before this job started. If a build cache restores it, set allow-stale to true.',
})

export function changedSince(before: Found): Freshness {
  const versions = new Map(before.files.map(({ path, version }) => [path, version]))
  return {
    isStale: ({ path, version }) => versions.get(path) === version,
    explanation: 'The test command did not write it.',
  }
}
