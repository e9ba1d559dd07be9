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
 * A failed test hides whatever else makes its process exit with 1, so a run of its file in which none fails has to tell.
 * Node 20 cannot leave a listed test out of that run, and there only what shows counts.
 */
function inDoubt(outline: Outline, failed: TestFile[], command: NodeCommand): string[] {
  const hiding = failed.filter((file) => command.knows(SKIP_OPTION) || endedBadly(file) || endedBadly(outline.unplaced))
  const isWhole = !outline.hasEnded || hiding.some(({ path }) => !path || !isIsolated(command))
  return isWhole ? [EVERYTHING] : hiding.map(({ path }) => path)
}

/** Of what was unfinished, that which this rerun did not take up. */
function untouched(outline: Outline, { orders, files, checksCoverage }: Rerun): string[] {
  return orders.unfinished.filter((word) =>
    word === COVERAGE ? !checksCoverage : files !== undefined && !outline.files.has(word),
  )
}

export function endingOf(outline: Outline, exit: number, command: NodeCommand, rerun: Rerun | undefined): Ending {
  const orders = rerun?.orders
  const files = [...outline.files.values(), outline.unplaced].map((file) => ({
    file,
    results: new FileResults(file, (test) => isAmong(test, orders?.tests ?? [])),
  }))
  const events = files.flatMap(({ file, results }) => [
    ...results.events,
    ...(orders ? laterEventsOf(file, orders) : firstEventsOf(file)),
  ])
  // A file's failed tests may lie elsewhere in the outline, if another module declares them.
  const failed = files
    .filter(({ file, results }) => results.hasFailedTest || (file.failure && !file.own))
    .map(({ file }) => file)
  const hasFailure = files.some(({ file, results }) => results.hasFailedTest || file.own?.failure)

  const left = [...(rerun ? untouched(outline, rerun) : []), ...inDoubt(outline, failed, command)]
  if (orders || failed.length === 0)
    events.push(...outline.coverageFaults.map((message): Event => ({ type: 'problem', message })))
  else if (outline.coverageFaults.length > 0) left.push(COVERAGE)

  const unfinished = orders?.scope === 'alone' ? orders.unfinished : [...new Set(left)]
  const routes = files.flatMap(({ results }) => results.routes)
  const memo: Memo = { files: [...outline.files.keys()], routes, seed: outline.seed }
  return { events, end: { exit, unfinished, memo }, exitIfTestsHadPassed: exit === 1 && hasFailure ? 0 : exit }
}
