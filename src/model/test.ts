/** Tests that start and die together: a Go package, or a suite in any other format. */
export interface Group {
  name: string
  isGoPackage: boolean
  /** The source file as the report spells it, which need not be a tracked path. */
  file: string | undefined
  /** The absolute path of the report that it was read from. */
  report: string
  /** Go replayed these results from its build cache. */
  cached: boolean
}

/** One way in which a test failed. */
export interface Failure {
  /** The failure's own words, with no frames and no captured output. May be empty. */
  message: string
  /** The text that holds its stack frames. */
  trace: string
  /** It took a process down. */
  crash: boolean
}

export interface TestName {
  suite: string
  name: string
}

interface TestBase extends TestName {
  group: Group
  durationMs: number | undefined
  /** The name before redaction, where that changed it. Only a rerun may use it. */
  rawName?: string
}

export interface QuietTest extends TestBase {
  outcome: 'passed' | 'skipped' | 'not-run'
}

export interface FailingTest extends TestBase {
  outcome: 'failed' | 'crashed' | 'recovered'
  detail: FailureDetail
}

export type Test = QuietTest | FailingTest
export type Outcome = Test['outcome']

export interface FailureDetail {
  /** `load-error`: invented by a runner for a file that did not load. `parent`: failed only through its subtests. */
  role: 'test' | 'load-error' | 'parent'
  failures: Failure[]
  failedAttempts: number
  /** The report calls it an error, not a failed assertion. */
  errored: boolean
  stdout: string
  stderr: string
  /** Where the report says that the test is declared. */
  file: string | undefined
  line: number | undefined
  /** A later entry of the same name passed, which may have been a retry. */
  namesakePassed: boolean
}

export const hasDetail = (test: Test): test is FailingTest => 'detail' in test

/** It failed, and no later attempt passed. */
export const isFailed = (test: Test): test is FailingTest => test.outcome === 'failed' || test.outcome === 'crashed'

export const testKey = ({ suite, name }: TestName): string => `${suite}\0${name}`

/** How people name a test. Some runners repeat the suite in the name. */
export function fullName({ suite, name }: TestName): string {
  if (name.includes(suite)) return name
  return suite.includes(' ') || /^[^([{]* /.test(name) ? `${suite} › ${name}` : `${suite}.${name}`
}

const MOST_ENCLOSING_NAMES = 100

/** The names that a Go subtest may belong to, nearest first. A `/` can also be part of one name. */
export function enclosingNames(name: string): string[] {
  const names: string[] = []
  for (
    let end = name.indexOf('/', 1);
    end > 0 && names.length < MOST_ENCLOSING_NAMES;
    end = name.indexOf('/', end + 1)
  ) {
    names.unshift(name.slice(0, end))
  }
  return names
}

/** Whether a person who typed this, bare or as `suite.name`, may mean the test. */
export const isCalled = (test: TestName, typed: string): boolean =>
  [test.name, `${test.suite}.${test.name}`, fullName(test)].includes(typed)

/** A test's title, whichever suite's name a runner put before it. */
export const withoutSuite = (name: string, suite: string): string =>
  name.startsWith(`${suite} `) ? name.slice(suite.length + 1) : name
