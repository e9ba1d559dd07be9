import type { Failure } from '../../model/attempts.ts'
import { enclosingNames } from '../../model/subtests.ts'
import type { Intake } from '../intake.ts'

export interface StartedTest {
  name: string
  state: 'running' | 'paused' | 'passed' | 'skipped' | 'failed'
}

export interface Crash {
  /** From the `panic:` or `fatal error:` line on. */
  trace: string
  /** The test that Go filed the trace under, which need not be the culprit. */
  filedUnder: string | undefined
  /** The latest tests to print `--- FAIL`, in order. */
  failedBefore: string[]
}

const LONGEST_FRAME = 500

const topLevel = (name: string): string => name.split('/', 1)[0] ?? name
const goroutinesOf = (trace: string): string[] => trace.split(/\n(?=goroutine \d)/).slice(1)
const testFunctionsIn = (goroutine: string): string[] =>
  Array.from(
    goroutine.matchAll(/\.((?:Test|Benchmark|Fuzz|Example)[\p{L}\p{N}_]*)(?=[.( \n])/gu),
    (match) => match[1] ?? '',
  )

/** Running tests that are not just waiting for a subtest. */
function busy(tests: StartedTest[]): string[] {
  const unfinished = tests.filter(({ state }) => state === 'running' || state === 'paused')
  const running = unfinished.filter(({ state }) => state === 'running').map(({ name }) => name)
  const waiting = new Set(running.flatMap(enclosingNames))
  return running.filter((name) => !waiting.has(name))
}

/** Go names the tests that were running. Before 1.20 it does not, and their last events have to tell. */
function timedOut(tests: StartedTest[], trace: string): string[] {
  const list = /^\trunning tests:\n((?:\t\t.*\n)+)/m.exec(trace)?.[1]
  if (!list) return tests.filter(({ state }) => state === 'running').map(({ name }) => name)
  return Array.from(list.matchAll(/^\t\t(\S+) \(/gm), (match) => match[1] ?? '')
}

/** How many closures deep in a top-level test's function the goroutine started. NaN, if it started elsewhere. */
function closuresDeep(goroutine: string, testName: string): number {
  const lines = goroutine.split('\n')
  const calledByRunner = lines[lines.findIndex((line) => line.startsWith('testing.tRunner(')) - 2] ?? ''
  const [, name, closures = ''] =
    /\.([\p{L}_][\p{L}\p{N}_]*)((?:\.func\d+(?:\.\d+)*)?)\([^()]*\)$/u.exec(calledByRunner.slice(-LONGEST_FRAME)) ?? []
  return name === topLevel(testName) ? closures.split('.').length - 1 : Number.NaN
}

/** Of the tests that failed, the one whose own code a goroutine ran. In doubt, the one that it was filed under. */
export function ownerOfPanic(filedUnder: string, goroutine: string, failed: readonly string[]): string {
  const depth = closuresDeep(goroutine, filedUnder)
  const isKin = (name: string) => `${filedUnder}/`.startsWith(`${name}/`) || name.startsWith(`${filedUnder}/`)
  const [owner = filedUnder, ...others] = failed.filter((name) => isKin(name) && name.split('/').length === depth + 1)
  return others.length > 0 ? filedUnder : owner
}

/**
 * A panic in a test's own goroutine fails that test and then each parent, before the trace is printed. So the culprit
 * opens the last run of failures that climbs to the top, unless the trace shows a parent's own function under tRunner.
 */
function panicked({ trace, filedUnder, failedBefore }: Crash): string | undefined {
  let culprit = filedUnder ?? failedBefore.at(-1)
  if (!culprit) return undefined
  const nestedClosures = closuresDeep(goroutinesOf(trace)[0] ?? '', culprit)
  if (nestedClosures === 0) return topLevel(culprit)
  let depth = 0
  for (const name of failedBefore.slice(0, failedBefore.lastIndexOf(culprit)).reverse()) {
    if (!name.startsWith(`${culprit}/`) || depth++ === nestedClosures) break
    culprit = name
  }
  return culprit
}

/** A goroutine's panic or a fatal error: the test whose function is in the first goroutine, or the only one running. */
function namedOrAlone(tests: StartedTest[], crash: Crash | undefined): string | undefined {
  const candidates = busy(tests)
  const known = new Set(tests.map(({ name }) => name))
  const named = testFunctionsIn(goroutinesOf(crash?.trace ?? '')[0] ?? '').find((name) => known.has(name))
  const within = named ? candidates.filter((name) => topLevel(name) === named) : candidates
  return within.length === 1 ? within[0] : named
}

function crashFailure(intake: Intake, trace: string, goroutine = ''): Failure {
  const [firstLine = ''] = trace.split('\n', 1)
  const message = firstLine.replace(/ \[recovered.*$/, '').replace(/^.*(?=panic: test timed out)/, '')
  return intake.failure(message, intake.trace().add(goroutine).text(), true)
}

/** A crash in the plain output that a JUnit writer filed under one test. */
export function crashInOutput(intake: Intake, output: string): Failure | undefined {
  const start = output.search(/^(?:panic: |fatal error: |SIG[A-Z]+: )/m)
  const [goroutine] = start < 0 ? [] : goroutinesOf(output.slice(start))
  return goroutine ? crashFailure(intake, output.slice(start), goroutine) : undefined
}

/** The tests to blame for the death of a test binary, each with its failure. None, if no test can be singled out. */
export function blameCrash(intake: Intake, tests: StartedTest[], crash: Crash | undefined): Map<string, Failure> {
  const trace = crash?.trace ?? ''
  const firstLine = trace.split('\n', 1)[0] ?? ''
  const goroutines = goroutinesOf(trace)
  const isTimeout = firstLine.includes('panic: test timed out after')
  const isInTest = crash && / \[recovered/.test(trace.split('\ngoroutine ', 1)[0] ?? '')
  const culprits = isTimeout ? timedOut(tests, trace) : [(isInTest && panicked(crash)) || namedOrAlone(tests, crash)]

  const known = new Set(tests.map(({ name }) => name))
  const blamed = new Map<string, Failure>()
  for (const name of culprits) {
    if (!name || !known.has(name)) continue
    const frames = isTimeout ? ownGoroutine(goroutines, name) : goroutines[0]
    blamed.set(name, crashFailure(intake, trace, frames))
  }
  return blamed
}

/** A timeout dumps every goroutine. A subtest's is the one in its parent's function that is not waiting for others. */
function ownGoroutine(goroutines: string[], name: string): string | undefined {
  const own = goroutines.filter((goroutine) => testFunctionsIn(goroutine).includes(topLevel(name)))
  const isWaiting = (goroutine: string) => /^testing\.\(\*T\)\.(Run|Parallel)\(/m.test(goroutine)
  return own.find((goroutine) => goroutine.includes('testing.tRunner(') && !isWaiting(goroutine)) ?? own[0]
}
