import { type Problem, warning } from '../model/problem.ts'
import type { Run } from '../model/run.ts'
import { parentsAmong } from '../model/subtests.ts'
import { isFailed, isTried, type Test, type TriedTest, testKey } from '../model/test.ts'
import { count } from '../model/words.ts'
import { foldAttempt, hasSeveralTrials, sameTrial } from '../reports/attempts.ts'
import type { ReadOptions } from '../reports/read.ts'
import { attempt, type Echo, type TestCommand } from './attempt.ts'
import type { Selector } from './selection.ts'

export interface Rerunner {
  tests: TestCommand
  reading: ReadOptions
  select: Selector
  echo: Echo
}

/** Keeps a command line within Windows' limit of 32,767 characters, quoting included. */
const NAME_CHARACTERS_A_RUN = 12_000

export const isBlocked = ({ problems }: Run): boolean => problems.some(({ blocks }) => blocks)

/** The tests that still fail in their own right. */
export function ownFailures(tests: readonly Test[]): TriedTest[] {
  const parents = parentsAmong(tests.filter(isTried))
  return tests.filter(isFailed).filter((test) => !parents.has(test))
}

function batchesOf(tests: readonly Test[]): Test[][] {
  const batches: Test[][] = []
  let length = Number.POSITIVE_INFINITY
  for (const test of tests) {
    if (length > NAME_CHARACTERS_A_RUN) {
      batches.push([])
      length = 0
    }
    batches.at(-1)?.push(test)
    length += test.name.length + test.suite.length
  }
  return batches
}

/** Left-over reports of the first attempt are expected, and a rerun that shows nothing changes no result. */
function problemsOf(rerun: Run, run: Run, wanted: Test[]): Problem[] {
  const blocking = rerun.problems.filter(({ blocks }) => blocks)
  if (rerun.tests.length > 0) return blocking.filter(({ kind }) => kind !== 'missing-report')
  if (run.tests.every(({ outcome }) => outcome === 'not-run')) return blocking
  const message = `A rerun exited with ${rerun.exit} and reported no test. Check that rerun-args suits the command.`
  return wanted.some(isFailed) ? [warning('rerun', message)] : []
}

function folded(run: Run, rerun: Run, wanted: Test[]): Run {
  if (rerun.exit === 'cancelled') return rerun
  const newlyFailed = [...rerun.goPackages].filter(([, result]) => result === 'failed')
  return {
    ...run,
    tests: foldAttempt(run.tests, rerun.tests, sameTrial),
    problems: [...run.problems, ...problemsOf(rerun, run, wanted)],
    goPackages: new Map([...rerun.goPackages, ...run.goPackages, ...newlyFailed]),
    wasRerun: true,
  }
}

/** Gives each wanted test one more attempt. When a crash or fail-fast stops the rerun, the rest run without its cause. */
export async function rerun(
  start: Run,
  wanted: readonly Test[],
  { tests, reading, select, echo }: Rerunner,
): Promise<Run> {
  // With only failed tests chosen, a loop's next trial would look like a retry.
  const repeats = reading.repeats === 'auto' && start.tests.some(hasSeveralTrials) ? 'trials' : reading.repeats
  let run = start
  const queue = batchesOf(wanted).map((batch) => ({ batch, exactly: false }))
  for (let next = queue.shift(); next && !isBlocked(run); next = queue.shift()) {
    const { batch, exactly } = next
    echo(`Gate reruns ${count(batch.length, 'test')}.\n`)
    const names = batch.map(({ suite, name, rawName }) => ({ suite, name: rawName ?? name }))
    const again = await attempt(tests, { ...reading, repeats, partial: true }, echo, select(names, exactly))
    run = folded(run, again, batch)
    const answered = new Set(again.tests.filter(({ outcome }) => outcome !== 'not-run').map(testKey))
    const rest = batch.filter((test) => !answered.has(testKey(test)))
    const wasCutShort =
      again.tests.some(({ outcome }) => outcome === 'crashed') || (again.tests.some(isFailed) && !rest.some(isFailed))
    const isProgress = rest.length < batch.length || !exactly
    if (rest.length > 0 && wasCutShort && isProgress) queue.unshift({ batch: rest, exactly: true })
  }
  return run
}
