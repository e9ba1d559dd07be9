import { ordered } from '../orders.ts'
import type { Named, Orders } from '../protocol.ts'
import { nameOf, type Suite, suitesAround, type TestCase } from './api.ts'

/** A test that the user's filters and shard let through. */
export interface Entry extends Named {
  id: string
  project: string
  /** Its project sets up or tears down another, and so runs only along with that. */
  isSupport: boolean
  /** The first test of its serial group. */
  series: string | undefined
  /** It wrote the snapshot that it lacked, so another attempt would pass and prove nothing. */
  wroteSnapshot: boolean
}

export interface Memo {
  catalogue: Entry[]
  seed?: string | undefined
}

const MISSING_SNAPSHOT = /snapshot doesn't exist .*writing actual|is missing in snapshots, writing actual/

const wroteSnapshot = ({ results }: TestCase): boolean =>
  results.some(({ errors }) => errors.some(({ message = '' }) => MISSING_SNAPSHOT.test(message)))

export function catalogueOf(root: Suite): Entry[] {
  const projects = root.suites.flatMap((suite) => suite.project() ?? [])
  const support = new Set(projects.flatMap(({ dependencies, teardown }) => [...dependencies, teardown]))
  return root.allTests().map((test) => {
    const project = test.parent.project()?.name ?? ''
    const series = suitesAround(test).find((suite) => suite._parallelMode === 'serial')
    return {
      ...nameOf(test),
      id: test.id,
      project,
      isSupport: support.has(project),
      series: series?.allTests()[0]?.id,
      wroteSnapshot: wroteSnapshot(test),
    }
  })
}

/** The tests that the orders ask for, with those that they cannot run without. */
export function idsToRun(catalogue: readonly Entry[], orders: Orders): string[] {
  const allowed = ordered(catalogue, { ...orders, scope: 'company' }).filter((entry) => !entry.wroteSnapshot)
  const chosen = new Set(ordered(allowed, orders))
  const series = new Set(Array.from(chosen, (entry) => entry.series))
  const needsDependents = [...chosen].some(({ isSupport }) => isSupport)
  const isNeeded = (entry: Entry, at: number) =>
    (entry.series !== undefined && series.has(entry.series)) ||
    (needsDependents && entry.project !== allowed[at - 1]?.project)
  return allowed.filter((entry, at) => chosen.has(entry) || isNeeded(entry, at)).map(({ id }) => id)
}
