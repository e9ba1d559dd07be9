// What the hook uses of Vitest, from version 3 on. The project's own copy is the one that runs.
import type { CoverageMap } from '../jest-like/coverage.ts'

export interface TestError {
  name?: string
  message?: string
  stack?: string
}

interface Collection {
  allTests(): Iterable<TestCase>
  allSuites(): Iterable<Suite>
}

export interface TestCase {
  fullName: string
  /** As it was collected, whatever became of it then. */
  options: { mode: string }
  location?: { line: number }
  task: { logs?: { type: 'stdout' | 'stderr'; content: string }[] }
  result(): { state: 'passed' | 'failed' | 'skipped' | 'pending'; errors?: TestError[] }
  diagnostic(): { duration: number; retryCount: number } | undefined
}

export interface Suite {
  children: Collection
  errors(): TestError[]
}

export interface TestFile {
  moduleId: string
  project: Project
}

export interface TestModule extends Suite, TestFile {
  task: { name: string }
  state(): string
  /** Vitest 5 tells which of its workers ran the file. */
  diagnostic(): { concurrencyId?: number }
}

export interface Specification extends TestFile {
  pool: string
  /** From version 4.1, it replaces the configured one. */
  testNamePattern?: RegExp | undefined
}

export interface ProjectConfig {
  bail?: number
  isolate?: boolean
  maxWorkers?: number
  /** Until version 4. */
  poolOptions?: Record<string, { isolate?: boolean; singleFork?: boolean; singleThread?: boolean } | undefined>
  attachmentsDir?: string
  coverage: {
    enabled: boolean
    reportsDirectory: string
    reportOnFailure: boolean
    reporter: unknown
    thresholds?: object
  }
  sequence: { seed?: number | undefined; shuffle?: unknown; sequencer: { prototype: Sequencer } }
  snapshotOptions: { updateSnapshot: 'all' | 'new' | 'none' }
}

export interface Project {
  name: string
  config: ProjectConfig
}

export interface Sequencer {
  sort(files: Specification[]): Promise<Specification[]>
}

export interface CoverageProvider {
  generateCoverage(context: object): unknown
  reportCoverage(map: CoverageMap, context: object): Promise<void>
}

export interface Vitest {
  config: ProjectConfig & {
    root: string
    watch: boolean
    mode?: string
    cliOptions?: { benchmarkOnly?: boolean }
    shard?: object | undefined
    testNamePattern?: RegExp
    dangerouslyIgnoreUnhandledErrors?: boolean
  }
  projects: Project[]
  reporters: object[]
  coverageProvider?: CoverageProvider | null
  /** It writes through `_update` in version 5, and before that through `results`. */
  cache: { _update?(): unknown; results?: { writeToCache?(): unknown } }
  logger: { error(...parts: unknown[]): void; printError(error: unknown, options: object): void }
  setGlobalTestNamePattern(pattern: RegExp): void
  start(...args: unknown[]): Promise<unknown>
  runFiles(files: Specification[], ...rest: unknown[]): Promise<unknown>
}
