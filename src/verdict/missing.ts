import { ABSENT, NOT_RUN } from '../history/codes.ts'
import { codeAt, comparedRuns, type History, isComplete, previousCode, type RunRecord } from '../history/history.ts'
import { type StoredGroup, UNKNOWN } from '../history/test-table.ts'
import type { Run } from '../model/run.ts'
import { isFailed, type QuietTest, type TestName } from '../model/test.ts'

/** For formats without packages, the whole run stands for the package. */
export const packageOf = ({ name, isGoPackage }: StoredGroup): string => (isGoPackage ? name : '')

/** How far back a passing run is sought. */
const BASELINE_REACH = 100

export interface Missing {
  notRun: QuietTest[]
  removed: TestName[]
  /** Tests outside Go that the last passing run had and this one lacks, by id. */
  sinceLastPass: number[]
}

/** The runs from a package's last passing one on, newest first. */
function sinceLastPass(runs: readonly RunRecord[], name: string): RunRecord[] {
  const complete = runs.slice(-BASELINE_REACH).filter(isComplete).reverse()
  const passing = complete.findIndex(({ blockedPackages }) => !blockedPackages.includes(name))
  return passing < 0 ? complete : complete.slice(0, passing + 1)
}

/** Sorts the tests that the history knows and the run lacks into those that did not run and those that were removed. */
export function missingTests(run: Run, ids: Int32Array, history: History): Missing {
  const missing: Missing = { notRun: [], removed: [], sinceLastPass: [] }
  const isPresent = new Uint8Array(history.tests.size)
  for (const id of ids) if (id !== UNKNOWN) isPresent[id] = 1
  if (!isPresent.includes(0)) return missing

  const hasProblem = run.problems.some(({ blocks }) => blocks)
  const failed = new Set(run.failedPackages)
  const seen = new Set<string>()
  for (const test of run.tests) {
    if (test.group.isGoPackage) seen.add(test.group.name)
    else if (isFailed(test)) failed.add('')
  }
  const wasCutShort = run.problems.some(({ blocks, kind }) => blocks && !/^(build|package)-failure$/.test(kind))
  const hasFailed = (name: string) => failed.has(name) || (name === '' ? hasProblem : wasCutShort && !seen.has(name))

  const compared = comparedRuns(history.runs)
  const baselines = new Map<string, RunRecord[]>()
  for (let id = isPresent.indexOf(0); id >= 0; id = isPresent.indexOf(0, id + 1)) {
    const group = history.tests.groupOf(id)
    const name = packageOf(group)
    const baseline = baselines.get(name) ?? sinceLastPass(history.runs, name)
    baselines.set(name, baseline)
    const ranIn = (record: RunRecord | undefined) => record !== undefined && codeAt(record, id) > NOT_RUN
    if (name === '' && ranIn(baseline.at(-1))) missing.sinceLastPass.push(id)
    if (hasFailed(name) && baseline.some(ranIn)) {
      const known = { ...group, file: group.file, report: '', cached: false }
      missing.notRun.push({ group: known, ...history.tests.nameOf(id), durationMs: undefined, outcome: 'not-run' })
    } else if (previousCode(compared, id) !== ABSENT) missing.removed.push(history.tests.nameOf(id))
  }
  return missing
}
