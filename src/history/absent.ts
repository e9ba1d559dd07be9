import type { Run } from '../model/run.ts'
import type { KnownGroup, KnownTest } from '../model/sources.ts'
import { isFailed, type QuietTest } from '../model/test.ts'
import { Baseline } from './baseline.ts'
import { type History, isComplete, type RunRecord } from './history.ts'
import { RECENT_RUNS, ranIn } from './results.ts'
import { UNKNOWN } from './test-table.ts'

/** A test that the history lately had, and that a run lacks. */
export interface AbsentTest extends KnownTest {
  /** It ran in its package's last passing run, or in one since. Outside Go, the whole run stands for the package. */
  isExpected: boolean
  /** It ran in that last passing run itself. */
  wasInLastPass: boolean
  /** The blob ids of the latest complete run that had it. */
  blobs: RunRecord['blobs']
  /** The default branch still had it in its latest run. */
  isInBaseline: boolean
  /** Its package failed in this run, or was cut off. */
  followsFailure: boolean
}

export const notRunTest = ({ suite, name, group }: KnownTest): QuietTest => ({
  group: { name: group.name, isGoPackage: group.isGoPackage, file: group.file, report: '', cached: false },
  suite,
  name,
  durationMs: undefined,
  outcome: 'not-run',
})

/** The complete runs from the last one in which nothing stopped the group, newest first. */
function sinceLastPass(complete: readonly RunRecord[], { name, isGoPackage }: KnownGroup): readonly RunRecord[] {
  const passing = complete.findIndex(
    ({ stopped }) => !(isGoPackage ? stopped.goPackages.includes(name) : stopped.otherTests),
  )
  return passing < 0 ? complete : complete.slice(0, passing + 1)
}

function failureTest({ tests, problems, goPackages, wasRerun, isFinished }: Run): (group: KnownGroup) => boolean {
  if (isFinished) return () => false
  const blocking = problems.filter(({ blocks }) => blocks)
  const wasCutShort = blocking.some(({ kind }) => kind !== 'build-failure' && kind !== 'package-failure')
  const othersFailed =
    blocking.length > 0 || tests.some((test) => !test.group.isGoPackage && (wasRerun || isFailed(test)))
  return ({ name, isGoPackage }) => {
    if (!isGoPackage) return othersFailed
    return goPackages.has(name) ? goPackages.get(name) === 'failed' : wasCutShort
  }
}

/** `ids`: those of the run's tests. */
export function absentTests(run: Run, ids: Int32Array, { tests, runs }: Pick<History, 'tests' | 'runs'>): AbsentTest[] {
  const isPresent = new Uint8Array(tests.size)
  for (let row = 0; row < ids.length; row++) if (ids[row] !== UNKNOWN) isPresent[ids[row] as number] = 1
  if (!isPresent.includes(0)) return []

  const baseline = new Baseline(runs)
  const complete = runs.slice(-RECENT_RUNS).filter(isComplete).reverse()
  const hasFailed = failureTest(run)
  const spans = new Map<KnownGroup, readonly RunRecord[]>()
  const absent: AbsentTest[] = []
  for (let id = isPresent.indexOf(0); id >= 0; id = isPresent.indexOf(0, id + 1)) {
    const group = tests.groupOf(id)
    const span = spans.get(group) ?? sinceLastPass(complete, group)
    spans.set(group, span)
    const latest = span.find((record) => ranIn(record, id))
    const isInBaseline = baseline.runWith(id) !== undefined
    if (!latest && !isInBaseline) continue
    absent.push({
      ...tests.nameOf(id),
      group,
      isExpected: latest !== undefined,
      wasInLastPass: span.slice(-1).some((record) => ranIn(record, id)),
      blobs: latest?.blobs,
      isInBaseline,
      followsFailure: hasFailed(group),
    })
  }
  return absent
}

/** The absent tests that a failure in the run may have kept from starting. */
export function keptFromRunning(run: Run, history: Pick<History, 'tests' | 'runs'>): QuietTest[] {
  const isCutOff = ({ group, isExpected, followsFailure }: AbsentTest) =>
    isExpected && (followsFailure || (group.isGoPackage && run.exit !== 0 && !run.goPackages.has(group.name)))
  return absentTests(run, history.tests.idsOf(run.tests), history).filter(isCutOff).map(notRunTest)
}
