// As much of Mocha's API as the hook uses. Gate does not depend on Mocha, so it has none of its types.
import type { EventEmitter } from 'node:events'
import type { Named } from '../protocol.ts'

/** A test or a hook. Under `--parallel` it is a copy, which has only these. */
export interface Runnable {
  /** Absent from the stand-in for an error outside any test. */
  type?: 'test' | 'hook'
  title: string
  file?: string
  duration?: number
  parent: { fullTitle(): string }
  fullTitle(): string
  currentRetry(): number
  isPending(): boolean
}

export interface Suite {
  tests: Runnable[]
  suites: Suite[]
  bail(isOn: boolean): void
}

export interface MochaError extends Error {
  uncaught?: boolean
}

export interface Options {
  watch?: boolean
  dryRun?: boolean
  parallel?: boolean
  grep?: RegExp
  invert?: boolean
  bail?: boolean
  require?: string[]
  failZero?: boolean
  failHookAffectedTests?: boolean
  passOnFailingTestSuite?: boolean
}

export interface Runner extends EventEmitter {
  isParallelMode(): boolean
}

export interface Mocha {
  options: Options
  files: string[]
  suite: Suite
  reporter(reporter: unknown): void
  loadFilesAsync(...args: unknown[]): Promise<void>
  runGlobalTeardown(...args: unknown[]): Promise<unknown>
  run(done?: (failures: number) => void): Runner
}

export interface MochaClass {
  prototype: Mocha
  reporters: { Base: unknown }
}

/** As by the `xunit` reporter. */
export const nameOf = ({ parent, title, file }: Runnable): Named => ({ suite: parent.fullTitle(), name: title, file })

export const suitesIn = (suite: Suite): Suite[] => [suite, ...suite.suites.flatMap(suitesIn)]

/** The tests that the user's `--grep` lets through. */
export const testsIn = (suite: Suite, { grep, invert = false }: Options = {}): Runnable[] =>
  suitesIn(suite)
    .flatMap(({ tests }) => tests)
    .filter((test) => !grep || grep.test(test.fullTitle()) !== invert)
