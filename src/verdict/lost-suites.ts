import type { History } from '../history/history.ts'
import { type StoredGroup, UNKNOWN } from '../history/test-table.ts'
import { append } from '../model/collections.ts'
import { blocker, type Problem } from '../model/problem.ts'
import type { KnownSuite, Run } from '../model/run.ts'
import type { TestName } from '../model/test.ts'
import { withoutSuite } from '../model/test.ts'
import { count, someOf } from '../model/words.ts'
import type { Quarantine } from '../quarantine/list.ts'

export interface LostSuiteCase {
  run: Run
  ids: Int32Array
  history: History
  /** The ids of the tests that the last passing run had and this one lacks. */
  missing: number[]
  quarantine: Quarantine
  today: string
  /** Which of these suites the checkout still holds. */
  inCheckout(suites: KnownSuite[]): KnownSuite[]
}

/** Runners leave out a file that fails to load or kills its process. Neither `|| true` nor a flake may hide that. */
export function lostSuites({ run, ids, history, missing, quarantine, today, inCheckout }: LostSuiteCase): Problem[] {
  const isExplained = run.exit === 0 || run.tests.length === 0 || run.tests.some(({ outcome }) => outcome === 'crashed')
  if (missing.length === 0 || isExplained) return []

  const suites = new Map<StoredGroup, TestName[]>()
  for (const id of missing) {
    const [group, test] = [history.tests.groupOf(id), history.tests.nameOf(id)]
    append(suites, group, test)
  }
  const addedTitles = new Set<string>()
  const present = new Set<string>()
  run.tests.forEach(({ name, group }, index) => {
    const id = ids[index] ?? UNKNOWN
    if (id === UNKNOWN) addedTitles.add(withoutSuite(name, group.name))
    else suites.delete(history.tests.groupOf(id))
    present.add(`${group.name}\0${group.file}`)
  })

  const isListed = (test: TestName) => quarantine.listed.inForce(test, today) !== undefined
  const suspects = [...suites]
    .filter(([{ name, file }, tests]) => !present.has(`${name}\0${file}`) && !tests.every(isListed))
    .filter(([{ name }, tests]) => !tests.every((test) => addedTitles.has(withoutSuite(test.name, name))))
    .map(([{ name, file }, tests]) => ({ name, file, testNames: tests.map((test) => test.name) }))
  const lost = suspects.length > 0 ? inCheckout(suspects) : []
  if (lost.length === 0) return []

  const names = someOf(
    lost.map(({ name, file, testNames }) => file ?? (name || (testNames[0] ?? ''))),
    10,
  )
  const message =
    `${count(lost.length, 'suite')} of the last passing run ${lost.length === 1 ? 'is' : 'are'} still in the repository but not in the report: ${names}. ` +
    'A file that fails to load or kills its process is left out like this. If it is on purpose, pass test-outcome so ' +
    'that Gate knows the tests exited 0, put its tests on the quarantine list, or set partial to true.'
  return [blocker('lost-suite', message)]
}
