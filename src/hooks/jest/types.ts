// What the hook uses of Jest, from version 27 on. The project's own copy is the one that runs.
import type { CoverageMap } from '../jest-like/coverage.ts'

export interface GlobalConfig {
  bail: number
  collectCoverage: boolean
  collectTests?: boolean
  coverageThreshold?: object
  listTests: boolean
  passWithNoTests: boolean
  randomize?: boolean
  seed?: number | undefined
  testFailureExitCode: number
  testNamePattern?: string | undefined
  testSequencer: string
  updateSnapshot: 'all' | 'new' | 'none'
  watch: boolean
  watchAll: boolean
}

export interface TestFile {
  path: string
}

export interface CaseResult {
  fullName: string
  status: string
  duration?: number | null
  failureMessages: string[]
  invocations?: number
  location?: { line: number } | null
}

export interface FileResult {
  testResults: CaseResult[]
  testExecError?: { message: string; stack?: string | null }
  failureMessage?: string | null
  snapshot: { unchecked: number; uncheckedKeys: string[]; unmatched: number }
}

export interface Totals {
  numFailedTests: number
  coverageMap?: CoverageMap | null
  snapshot: { filesRemoved: number; filesRemovedList?: string[] }
}

export interface Reporter {
  getLastError?(): Error | undefined
}

export interface CoverageReporter extends Reporter {
  _checkThreshold(map: CoverageMap): void
}

export interface Scheduler {
  addReporter(reporter: Reporter): void
  scheduleTests(tests: TestFile[], watcher: unknown): Promise<Totals>
}

export interface Sequencer {
  sort(tests: TestFile[]): TestFile[] | Promise<TestFile[]>
  cacheResults(): void
}

export interface Runner {
  _globalConfig: GlobalConfig
  runTests(tests: TestFile[], ...rest: unknown[]): Promise<void>
}

export interface Packages {
  '@jest/core': {
    getVersion(): string
    createTestScheduler?(config: object, context: object): Promise<Scheduler>
  }
  'jest-config': {
    readConfigs(
      argv: { showConfig?: boolean; clearCache?: boolean },
      ...rest: unknown[]
    ): Promise<{ globalConfig: GlobalConfig }>
  }
  'jest-runner': { default: { prototype: Runner } }
  'jest-util': { requireOrImportModule(path: string): Promise<{ prototype: Sequencer }> }
}

/** Gives the copy of a package that the running Jest uses. */
export type Load = <Name extends keyof Packages>(name: Name) => Packages[Name]
