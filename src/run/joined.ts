import type { Problem } from '../model/problem.ts'
import { emptyRun, type Run } from '../model/run.ts'

export const distinctProblems = (problems: readonly Problem[]): Problem[] => [
  ...new Map(problems.map((problem) => [`${problem.kind} ${problem.message}`, problem])).values(),
]

/** A package that failed anywhere has failed. */
export function goPackagesOf(runs: readonly Run[]): Run['goPackages'] {
  const all = runs.flatMap(({ goPackages }) => [...goPackages])
  return new Map([...all, ...all.filter(([, result]) => result === 'failed')])
}

/** Runs of different tests, as one. */
export const joined = (runs: readonly Run[]): Run => ({
  ...emptyRun('unknown'),
  tests: runs.flatMap(({ tests }) => tests),
  problems: distinctProblems(runs.flatMap(({ problems }) => problems)),
  notes: [...new Set(runs.flatMap(({ notes }) => notes))],
  goPackages: goPackagesOf(runs),
  wasRerun: runs.some(({ wasRerun }) => wasRerun),
})
