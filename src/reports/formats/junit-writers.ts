import type { TestName } from '../../model/test.ts'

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

const SCRIPT_FILE = /\.[cm]?[jt]sx?$/

/** An entry that a runner invents for a file that failed to load: it stands for any number of tests that never ran. */
export function isLoadError({ suite, name }: TestName, message: string | undefined, trace: string): boolean {
  return (
    message === 'collection failure' || // pytest
    suite.startsWith('unittest.loader._FailedTest') ||
    suite === 'Test suite failed to run' || // Jest
    name === '(unhandled error)' || // Bun
    (SCRIPT_FILE.test(name) && (suite === name || /exitCode: |signal: /.test(trace))) // Vitest, Node
  )
}
