import { warning } from '../model/problem.ts'
import type { Run } from '../model/run.ts'
import { hasDetail, isFailed, type Test, testKey } from '../model/test.ts'
import { count } from '../model/words.ts'
import { foldAttempt } from '../reports/attempts.ts'
import { type AttemptOptions, attempt } from './attempt.ts'
import { type Selector, selectorFor } from './selection.ts'

export interface RetryOptions extends AttemptOptions {
  retries: number
  selector: Selector | undefined
  /** The tests that history says should have run. */
  missingFrom(run: Run): Promise<Test[]>
}

const MOST_FAILURES = 50
/** Keeps a command line within Windows' limit of 32,767 characters, quoting included. */
const NAME_CHARACTERS_A_RUN = 12_000

const isBlocked = ({ problems }: Run): boolean => problems.some(({ blocks }) => blocks)
const isOwnFailure = (test: Test): boolean => isFailed(test) && test.detail.role !== 'parent'

function batchesOf(tests: Test[]): Test[][] {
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

function folded(run: Run, rerun: Run, wanted: Test[]): Run {
  if (rerun.exit === 'cancelled') return rerun
  // Left-over reports of the first attempt are expected, and a rerun that shows nothing changes nothing.
  const problems =
    rerun.tests.length > 0 ? rerun.problems.filter(({ blocks, kind }) => blocks && kind !== 'missing-report') : []
  if (rerun.tests.length === 0 && wanted.some(isFailed)) {
    problems.push(
      warning(
        'rerun',
        `A rerun exited with ${rerun.exit} and reported no test. Check that rerun-args suits the command.`,
      ),
    )
  }
  const failedPackages = new Set([...run.failedPackages, ...rerun.failedPackages])
  if (wanted.some(({ group }) => !group.isGoPackage)) failedPackages.add('')
  return {
    ...run,
    tests: foldAttempt(run.tests, rerun.tests),
    problems: [...run.problems, ...problems],
    failedPackages,
  }
}

/** Gives each wanted test one more attempt. When a crash or fail-fast stops the rerun, the rest run without its cause. */
async function round(start: Run, wanted: Test[], select: Selector, options: RetryOptions): Promise<Run> {
  let run = start
  const queue = batchesOf(wanted).map((tests) => ({ tests, exactly: false }))
  for (let next = queue.shift(); next && !isBlocked(run); next = queue.shift()) {
    options.echo(`Gate reruns ${count(next.tests.length, 'test')}.\n`)
    const names = next.tests.map(({ suite, name, rawName }) => ({ suite, name: rawName ?? name }))
    const rerun = await attempt({ ...options, partial: true }, select(names, next.exactly))
    run = folded(run, rerun, next.tests)
    const answered = new Set(rerun.tests.filter(({ outcome }) => outcome !== 'not-run').map(testKey))
    const rest = next.tests.filter((test) => !answered.has(testKey(test)))
    const wasCutShort =
      rerun.tests.some(({ outcome }) => outcome === 'crashed') || (rerun.tests.some(isFailed) && !rest.some(isFailed))
    const isProgress = rest.length < next.tests.length || !next.exactly
    if (rest.length > 0 && wasCutShort && isProgress) queue.unshift({ tests: rest, exactly: true })
  }
  return run
}

/** Runs the tests, reruns the failed, crashed and not-run ones, and folds the attempts into one run. */
export async function runWithRetries(options: RetryOptions): Promise<Run> {
  let run = await attempt(options)
  if (options.retries === 0 || run.tests.length === 0) return run
  const isGo = run.tests.every(({ group }) => group.isGoPackage)
  const select = selectorFor(options.selector, isGo)

  for (let retry = 0; retry < options.retries && !isBlocked(run); retry++) {
    const failed = run.tests.filter(isOwnFailure)
    if (failed.length > MOST_FAILURES) {
      return { ...run, notes: [...run.notes, `Nothing is rerun, since more than ${MOST_FAILURES} tests failed.`] }
    }
    if (failed.some((test) => hasDetail(test) && test.detail.role === 'load-error')) break
    // With no failure left, the not-run tests have had their chance.
    if (failed.length === 0 && retry > 0) break
    const notRun = [...run.tests.filter(({ outcome }) => outcome === 'not-run'), ...(await options.missingFrom(run))]
    run = await round(run, [...failed, ...notRun], select, options)
  }
  return run
}
