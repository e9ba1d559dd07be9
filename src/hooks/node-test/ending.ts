import { relative } from 'node:path'
import { isAmong } from '../orders.ts'
import { type End, EVERYTHING, type Event, type Orders } from '../protocol.ts'
import { isIsolated, type NodeCommand } from './command.ts'
import { COVERAGE, type Memo, namesFile, type Rerun, SKIP_OPTION } from './obey.ts'
import type { Outline, TestFile } from './outline.ts'
import { FileResults, resultOfFile } from './results.ts'

/** What Gate is told of a run. */
export interface Ending {
  events: Event[]
  end: Omit<End, 'type'>
  exitIfTestsHadPassed: number
}

const isFailure = (event: Event): boolean =>
  event.type === 'result' && (event.outcome === 'failed' || event.outcome === 'unloaded')

/** Whether it shows that more is wrong with the file than its failed tests. */
const endedBadly = ({ failure, lost, lateErrors }: TestFile): boolean =>
  lost.length + lateErrors.length > 0 || (failure !== undefined && failure.exitCode !== 1)

function firstEventsOf(file: TestFile): Event[] {
  return file.own ? [resultOfFile(file, file.own.name)] : []
}

/** Under a name pattern Node reports a file in which nothing matches as a test that passed, so only a wanted file is one. */
function laterEventsOf(file: TestFile, orders: Orders): Event[] {
  const wanted = orders.tests.find((test) => namesFile(test, file.path))
  if (wanted) return file.own || !file.failure ? [resultOfFile(file, wanted.name)] : []
  if (!file.own?.failure || orders.without.some((test) => namesFile(test, file.path))) return []
  const message = `${relative('', file.path)} fails even if its tests pass.`
  return [{ type: 'problem', message, output: resultOfFile(file, '').stderr || file.own.failure.trace }]
}

/**
 * A failed test hides whatever else makes its process exit with 1, so another run of its file has to tell. Node 20
 * cannot leave a listed test out of that run, and there only what shows counts.
 */
function leftByFirstRun(outline: Outline, failed: TestFile[], command: NodeCommand): string[] {
  const hidden = failed.filter((file) => command.knows(SKIP_OPTION) || endedBadly(file) || endedBadly(outline.unplaced))
  const isWhole = !outline.hasEnded || hidden.some(({ path }) => !path || !isIsolated(command))
  const coverage = failed.length > 0 && outline.coverageFaults.length > 0 ? [COVERAGE] : []
  return [...(isWhole ? [EVERYTHING] : hidden.map(({ path }) => path)), ...coverage]
}

function leftByRerun(outline: Outline, failed: TestFile[], orders: Orders, rerun: Rerun): string[] {
  if (orders.scope === 'alone' || !outline.hasEnded) return orders.unfinished
  const isClear = (file: TestFile) => !failed.includes(file) || !(endedBadly(file) || endedBadly(outline.unplaced))
  return orders.unfinished.filter((word) => {
    if (word === COVERAGE) return !rerun.checksCoverage
    if (word === EVERYTHING) return rerun.files !== undefined || !failed.every(isClear)
    const file = outline.files.get(word)
    return !file || !isClear(file)
  })
}

export function endingOf(
  outline: Outline,
  exit: number,
  command: NodeCommand,
  under?: { orders: Orders; rerun: Rerun },
): Ending {
  const orders = under?.orders
  const files = [...outline.files.values(), outline.unplaced].map((file) => ({
    file,
    results: new FileResults(file, (test) => isAmong(test, orders?.tests ?? [])),
  }))
  const events = files.flatMap(({ file, results }) => [
    ...results.events,
    ...(orders ? laterEventsOf(file, orders) : firstEventsOf(file)),
  ])
  const failed = files.filter(({ results }) => results.hasFailedTest).map(({ file }) => file)
  const hasFailure = events.some(isFailure)

  if (orders || failed.length === 0)
    events.push(...outline.coverageFaults.map((message): Event => ({ type: 'problem', message })))
  const isExplained =
    hasFailure || events.some(({ type }) => type === 'problem') || files.some(({ file }) => file.own?.failure)
  if (orders && exit !== 0 && !isExplained)
    events.push({ type: 'problem', message: `node --test exits with ${exit} even if its tests pass.` })

  const unfinished = under
    ? leftByRerun(outline, failed, under.orders, under.rerun)
    : leftByFirstRun(outline, failed, command)
  const routes = files.flatMap(({ results }) => results.routes)
  const memo: Memo = { files: [...outline.files.keys()], routes, seed: outline.seed }
  return { events, end: { exit, unfinished, memo }, exitIfTestsHadPassed: exit === 1 && hasFailure ? 0 : exit }
}
