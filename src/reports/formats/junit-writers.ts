import type { TestName } from '../../model/test.ts'
import { SCRIPT_FILE } from '../../model/test.ts'

/** How writers say that a test took its process down. A failure counts as a crash only on their word. */
const CRASH_MESSAGES = [
  /^(?:failed on \w+ with ")?worker '\w+' crashed while running/, // pytest-xdist
  /^(?:Error: )?worker process exited unexpectedly/, // Playwright
  /^(?:[\w.]+: )?(?:Forked Java VM exited abnormally|Timeout occurred\. Please note)/, // Ant
  /^(?:FAILED:\n\s*)?SIG[A-Z]+ - .* signal$/m, // Catch2
]
const NEXTEST_CRASH = /^test (abort|timeout)/

export const isCrash = (message: string, type: string): boolean =>
  NEXTEST_CRASH.test(type) || CRASH_MESSAGES.some((pattern) => pattern.test(message))

/** Titles that runners give to such an entry, whatever it says. */
const INVENTED_NAMES = [
  /^\(unhandled error\)$/, // Bun
  /^\[(?:build|setup) failed\]$/, // go-junit-report
  /^\s*An uncaught error was detected outside of a test$/, // Cypress
  /^\s*Uncaught error outside test suite$/, // Mocha
  /^loading \S.*\.dart$/, // Dart
]

/** gotestsum and go-junit-report name a package's own failure so. A real test of that name says that it failed. */
const isGoPackageFailure = (name: string, message: string, trace: string): boolean =>
  (name === 'TestMain' || name === 'Failure') &&
  (message === 'Failed' || message === 'Runtime error') &&
  !trace.includes(`--- FAIL: ${name} `)

/** An entry that a runner invents for a file that failed to load or build: it stands for tests that never ran. */
export function isLoadError({ suite, name }: TestName, message: string, trace: string): boolean {
  return (
    message === 'collection failure' || // pytest
    suite.startsWith('unittest.loader._FailedTest') ||
    suite === 'Test suite failed to run' || // Jest
    (suite === 'character(0)' && name === '_unnamed_') || // testthat
    INVENTED_NAMES.some((pattern) => pattern.test(name)) ||
    isGoPackageFailure(name, message, trace) ||
    (SCRIPT_FILE.test(name) && (suite === name || /exitCode: |signal: /.test(trace))) // Vitest, Node
  )
}

/** Ginkgo 1 opens a failure's text with the place of the spec's declaration, which is no frame. */
export function leadingDeclaration(
  type: string,
  trace: string,
): { file: string; line: string; rest: string } | undefined {
  const [, file, line = '', rest = ''] = /^(?:Failure|Panic|Timeout)$/.test(type)
    ? (/^(.+\.go):(\d+)\n([\s\S]+)/.exec(trace) ?? [])
    : []
  return file ? { file, line, rest } : undefined
}
