// As much of Playwright's reporter API as the hook uses. Gate does not depend on Playwright, so it has none of its types.
import type { Named } from '../protocol.ts'

export interface TestError {
  message?: string
  value?: string
  stack?: string
  snippet?: string
}

export interface TestStep {
  title: string
  error?: TestError
  steps: TestStep[]
}

export interface TestResult {
  status: 'passed' | 'failed' | 'timedOut' | 'skipped' | 'interrupted'
  duration: number
  errors: TestError[]
  steps: TestStep[]
  stdout: (string | Buffer)[]
  stderr: (string | Buffer)[]
}

export interface Project {
  name: string
  dependencies: string[]
  teardown?: string
}

export interface Suite {
  parent?: Suite
  location?: { file: string }
  suites: Suite[]
  /** Not public. Without it, a step of a serial group is rerun without the steps before it. */
  _parallelMode?: string
  allTests(): TestCase[]
  project(): Project | undefined
}

export interface TestCase {
  id: string
  parent: Suite
  location: { file: string; line: number }
  expectedStatus: TestResult['status']
  results: TestResult[]
  titlePath(): string[]
  outcome(): 'skipped' | 'expected' | 'unexpected' | 'flaky'
}

export interface Config {
  failOnFlakyTests?: boolean
  metadata: { shuffleSeed?: string }
}

/** Outermost first. */
export const suitesAround = ({ parent }: { parent?: Suite | undefined }): Suite[] =>
  parent ? [...suitesAround(parent), parent] : []

/** As by the `junit` reporter. The file is the spec, even where another module declares the test. */
export function nameOf(test: TestCase): Named {
  const [, , suite = '', ...titles] = test.titlePath()
  const file = suitesAround(test)[2]?.location?.file ?? test.location.file
  return { suite, name: titles.join(' › '), file }
}
