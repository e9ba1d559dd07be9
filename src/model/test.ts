import { type Attempt, isFailure, type Outcome, outcomeOf } from './attempts.ts'
import type { Finding } from './decision.ts'
import { isSpelled } from './spellings.ts'

/** Tests that start and die together: a Go package, or a suite in any other format. */
export interface Group {
  name: string
  isGoPackage: boolean
  /** The source file as the report spells it, which need not be a tracked path. */
  file: string | undefined
  /** The absolute path of the report that it was read from. */
  report: string
  /** The module or task that a driven build ran it in. */
  unit?: string | undefined
  /** Go replayed these results from its build cache. */
  cached: boolean
}

export interface TestName {
  suite: string
  name: string
}

interface TestBase extends TestName {
  group: Group
  durationMs: number | undefined
  /** The name before redaction, where that changed it. Only a rerun may use it. */
  rawName?: string | undefined
}

/** Nearly every test: it had one attempt at most, and did not fail. */
export interface QuietTest extends TestBase {
  outcome: 'passed' | 'skipped' | 'not-run'
}

/** A shell command that runs a test again. */
export interface Reproduction {
  command: string
  /** For places that nobody masks: without the values of options, where those could be secrets. */
  published: string
}

/** What a report says of a failed test, beyond its attempts. */
export interface Declaration {
  /** `load-error`: invented by a runner for a file that did not load. `go-test`: its output holds its errors, and it may have subtests. */
  role: 'test' | 'go-test' | 'load-error'
  /** Where the report says that the test is declared. */
  file?: string | undefined
  line?: number | undefined
  /** A later entry of the same name passed, which may have been a retry. */
  namesakePassed?: boolean | undefined
  finding?: Finding | undefined
  reproduce?: Reproduction | undefined
}

/** A test that failed or was repeated. Made by `withAttempts`. */
export interface TriedTest extends TestBase, Declaration {
  readonly outcome: Outcome
  /** Oldest first. */
  readonly attempts: readonly Attempt[]
}

export type Test = QuietTest | TriedTest

/** Every key is written out: spread, such objects are slow to make and have many shapes. */
export function withAttempts(test: TestBase & Partial<Declaration>, attempts: readonly Attempt[]): TriedTest {
  const {
    group,
    suite,
    name,
    durationMs,
    rawName,
    file,
    line,
    namesakePassed,
    finding,
    reproduce,
    role = 'test',
  } = test
  return {
    group,
    suite,
    name,
    durationMs,
    outcome: outcomeOf(attempts),
    attempts,
    rawName,
    role,
    file,
    line,
    namesakePassed,
    finding,
    reproduce,
  }
}

export const isTried = (test: Test): test is TriedTest => 'attempts' in test

export function attemptsOf(test: Test): readonly Attempt[] {
  if (isTried(test)) return test.attempts
  return test.outcome === 'not-run' ? [] : [{ kind: test.outcome, trial: 0 }]
}

/** It failed, and no later attempt passed. */
export const isFailed = (test: Test): test is TriedTest & { outcome: 'failed' | 'crashed' } => isFailure(test.outcome)

/** It failed, crashed or recovered, so it needs a decision. */
export const hasFailed = (test: Test): test is TriedTest & { outcome: 'failed' | 'crashed' | 'recovered' } =>
  test.outcome === 'recovered' || isFailure(test.outcome)

export const testKey = ({ suite, name }: TestName): string => `${suite}\0${name}`

export const SCRIPT_FILE = /\.[cm]?[jt]sx?$/

/** How people name a test. Some runners repeat the suite in the name. */
export function fullName({ suite, name }: TestName): string {
  if (name.includes(suite)) return name
  return suite.includes(' ') || SCRIPT_FILE.test(suite) || /^[^([{]* /.test(name)
    ? `${suite} › ${name}`
    : `${suite}.${name}`
}

/** Whether a person who typed this, bare, as `suite.name` or as its runner does, may mean the test. */
export const isCalled = (test: TestName, typed: string): boolean =>
  [test.name, `${test.suite}.${test.name}`, fullName(test)].includes(typed) || isSpelled(test, typed)

/** A test's title, whichever suite's name a runner put before it. */
export const withoutSuite = (name: string, suite: string): string =>
  name.startsWith(`${suite} `) ? name.slice(suite.length + 1) : name
