import { type Problem, warning } from '../model/problem.ts'
import { emptyRun, type Run } from '../model/run.ts'
import { isFailed, type Test, testKey } from '../model/test.ts'
import { count } from '../model/words.ts'
import { hasSeveralTrials } from '../reports/attempts.ts'
import { exitProblems } from '../reports/exit.ts'
import { attempt, type Setting } from './attempt.ts'
import { joined } from './joined.ts'
import { goFamilyOf, type Lab, type Observed, type Request } from './lab.ts'
import type { Selection, Selector } from './selection.ts'

/** Keeps a command line within Windows' limit of 32,767 characters, quoting included. */
const NAME_CHARACTERS_A_RUN = 12_000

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

/** Reruns through the user's own script, where Gate drives no runner. A test's company is then the whole script. */
export function scriptLab(setting: Setting, select: Selector, first: readonly Test[]): Lab {
  const { reading, echo } = setting
  // With only failed tests chosen, a loop's next trial would look like a retry.
  const repeats = reading.repeats === 'auto' && first.some(hasSeveralTrials) ? 'trials' : reading.repeats
  const again = { ...setting, reading: { ...reading, repeats, partial: true } }
  const selectionOf = (tests: readonly Test[], exactly = false) =>
    select(
      tests.map(({ suite, name, rawName }) => ({ suite, name: rawName ?? name })),
      exactly,
    )

  /** Left-over reports of the first attempt are expected, and a rerun that shows nothing changes no result. */
  function problemsOf({ tests, problems }: Run, exit: number, wanted: readonly Test[]): Problem[] {
    const blocking = [...exitProblems(exit, tests.some(isFailed), problems), ...problems].filter(({ blocks }) => blocks)
    if (tests.length > 0) return blocking.filter(({ kind }) => kind !== 'missing-report')
    if (first.length === 0) return blocking
    const message = `A rerun exited with ${exit} and reported no test. Check that rerun-args suits the command.`
    return wanted.some(isFailed) ? [warning('rerun', message)] : []
  }

  async function once(selection: Selection, { tests, unfinished }: Request): Promise<Observed> {
    const { reported, exit, reachedEnd } = await attempt(again, { selection })
    const run = { ...reported, problems: problemsOf(reported, exit, tests) }
    return { run, unfinished: reachedEnd && run.tests.length > 0 ? [] : unfinished }
  }

  async function whole(request: Request): Promise<Observed> {
    await echo('Gate reruns the whole command.\n')
    return once({ ...selectionOf(request.tests), args: [] }, request)
  }

  async function byName(request: Request): Promise<Observed> {
    const seen: Observed[] = []
    for (const batch of batchesOf(request.tests)) {
      await echo(`Gate reruns ${count(batch.length, 'test')}.\n`)
      seen.push(await once(selectionOf(batch, request.isResumed), request))
    }
    return { run: joined(seen.map(({ run }) => run)), unfinished: seen.flatMap(({ unfinished }) => unfinished) }
  }

  async function run(request: Request): Promise<Observed> {
    const { scope, tests, without, unfinished } = request
    if (scope === 'company') return whole(request)
    // A test that still fails would stop the script where it stopped before.
    if (tests.length === 0) return without.some(isFailed) ? { run: emptyRun('unknown'), unfinished } : whole(request)
    const seen = await byName(request)
    // A few tests by themselves may miss a coverage threshold that all of them meet.
    const isUnexplained = seen.run.problems.some(({ kind }) => kind === 'exit-status')
    return scope !== 'alone' && isUnexplained ? whole(request) : seen
  }

  return { isDriven: false, keyOf: testKey, familyOf: goFamilyOf, run }
}
