import { type AbsentTest, absentTests, notRunTest } from '../history/absent.ts'
import type { History } from '../history/history.ts'
import { UNKNOWN } from '../history/test-table.ts'
import { blocker, type Problem } from '../model/problem.ts'
import type { Run } from '../model/run.ts'
import type { Sources, Whereabouts } from '../model/sources.ts'
import { fullName, isFailed, type QuietTest, type TestName, withoutSuite } from '../model/test.ts'
import { count, someOf } from '../model/words.ts'

export interface Missing {
  notRun: QuietTest[]
  removed: TestName[]
  problems: Problem[]
}

export const NOTHING_MISSING: Missing = { notRun: [], removed: [], problems: [] }

interface Sought extends AbsentTest {
  whereabouts: Whereabouts
}

const UNLESS_ON_PURPOSE =
  'If it is on purpose, pass test-outcome so that Gate knows the tests exited 0, put the tests on the quarantine list, or set partial to true.'

/** Runners leave out a file that fails to load, and a package that a loop never reached. No flake may hide that. */
function lostTests(sought: Sought[], run: Run, ids: Int32Array, isListed: (test: TestName) => boolean): Sought[] {
  // A crash may end a whole run, except in Go, where it ends one package.
  const hasCrash = run.tests.some((test) => isFailed(test) && test.outcome === 'crashed' && test.role !== 'go-test')
  const unreported = sought.filter(
    ({ whereabouts, group }) => whereabouts.kind === 'unreported' && (group.isGoPackage || !hasCrash),
  )
  const suites = Map.groupBy(unreported, ({ group }) => group)
  const added = suites.size > 0 ? run.tests.filter((_, row) => ids[row] === UNKNOWN) : []
  const addedTitles = new Set(added.map(({ name, group }) => withoutSuite(name, group.name)))
  const hasMoved = ({ name, group }: Sought) => !group.isGoPackage && addedTitles.has(withoutSuite(name, group.name))
  return [...suites.values()].filter((tests) => !tests.every(isListed) && !tests.every(hasMoved)).flat()
}

/** With no failure to explain it, a test can only vanish from an unchanged file if the runner stopped early. */
function vanishedTests(sought: Sought[], sources: Sources): Sought[] {
  return sought.filter(({ whereabouts, blobs, followsFailure }) => {
    const blob = whereabouts.kind === 'still-written' && !followsFailure && blobs?.[whereabouts.file]
    return blob && blob === sources.blobOf(whereabouts.file)
  })
}

function lostProblem(lost: Sought[]): Problem {
  const labelOf = ({ group, name }: Sought) => group.file ?? (group.name || name)
  const names = [...new Map(lost.toReversed().map((test) => [test.group, labelOf(test)])).values()].reverse()
  return blocker(
    'lost-suite',
    `${count(names.length, 'suite')} of the last passing run ${names.length === 1 ? 'is' : 'are'} still in the repository but not in the report: ${someOf(names, 10)}. ` +
      `A file that fails to load or kills its process is left out like this, and so is a package that was never started. ${UNLESS_ON_PURPOSE}`,
  )
}

const vanishedProblem = (vanished: Sought[]): Problem =>
  blocker(
    'vanished-tests',
    `${count(vanished.length, 'test has', 'tests have')} no result, although nothing failed and the file has not changed: ${someOf(vanished.map(fullName), 10)}. ` +
      `The runner may have stopped early, as after pytest.exit(). ${UNLESS_ON_PURPOSE}`,
  )

/** Sorts the tests that the history knows and the run lacks into those that did not run and those that were removed. */
export function missingTests(
  run: Run,
  ids: Int32Array,
  history: Pick<History, 'tests' | 'runs'>,
  sources: Sources,
  isListed: (test: TestName) => boolean,
): Missing {
  const absent = absentTests(run, ids, history)
  const mayBeCutShort = run.exit !== 0 && run.tests.length > 0
  const doubtful = absent.filter((test) => test.isExpected && (test.followsFailure || mayBeCutShort))
  const found = doubtful.length > 0 ? sources.whereabouts(doubtful, run) : []
  const sought = doubtful.map((test, place): Sought => ({ ...test, whereabouts: found[place] as Whereabouts }))

  const promised = mayBeCutShort ? sought.filter(({ wasInLastPass }) => wasInLastPass) : []
  const lost = lostTests(promised, run, ids, isListed)
  const vanished = vanishedTests(promised, sources).filter((test) => !isListed(test))
  const unexplained = new Set([...lost, ...vanished])
  const didNotRun = (test: Sought) => unexplained.has(test) || (test.followsFailure && test.whereabouts.kind !== 'gone')
  const notRun = new Set(doubtful.filter((_, place) => didNotRun(sought[place] as Sought)))
  return {
    notRun: [...notRun].map(notRunTest),
    removed: absent
      .filter((test) => test.isInBaseline && !notRun.has(test))
      .map(({ suite, name }) => ({ suite, name })),
    problems: [
      ...(lost.length > 0 ? [lostProblem(lost)] : []),
      ...(vanished.length > 0 ? [vanishedProblem(vanished)] : []),
    ],
  }
}
