import { isCalled } from '../model/test.ts'
import { EVERYTHING, type Named, type Orders, type Wanted } from './protocol.ts'

function isMeant({ suite, name, file }: Named, wanted: Wanted): boolean {
  const test = { suite: suite.trim(), name: name.trim() }
  if (wanted.file && wanted.file !== file) return false
  if (wanted.suite === undefined) return isCalled(test, wanted.name) || wanted.name === `${suite} ${name}`.trim()
  return wanted.suite === test.suite && wanted.name === test.name
}

export const isAmong = (test: Named, wanted: readonly Wanted[]): boolean => wanted.some((one) => isMeant(test, one))

/** Whether the orders are for all that the runner was asked to run, where its files share processes. */
export const isWholeRun = ({ scope }: Orders): boolean => scope === 'company' || scope === 'rest'

/** Those of a runner's tests that the orders ask for, where its files share processes. */
export function ordered<T extends Named>(tests: readonly T[], orders: Orders): T[] {
  const allowed = tests.filter((test) => !isAmong(test, orders.without))
  if (isWholeRun(orders)) return allowed
  const wanted = allowed.filter((test) => isAmong(test, orders.tests))
  const files = new Set(wanted.map(({ file }) => file))
  return orders.scope === 'alone' ? wanted : allowed.filter(({ file }) => files.has(file))
}

/** What is `unfinished` after such a run. `isCutShort`: some of the tests that it chose did not run. */
export function unfinishedAfter(orders: Orders | undefined, isCutShort: boolean): string[] {
  if (!orders) return isCutShort ? [EVERYTHING] : []
  return isCutShort || !isWholeRun(orders) ? orders.unfinished : []
}
