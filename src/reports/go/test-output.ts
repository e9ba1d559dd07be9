import { type Failure, isFailed, type Test, testKey } from '../../model/test.ts'
import { parentKeys } from '../attempts.ts'
import { type Intake, MOST_FAILURES_A_TEST } from '../intake.ts'

const FRAMING = /^(?:=== (?:RUN|PAUSE|CONT|NAME) | *--- (?:PASS|FAIL|SKIP|BENCH): )/
/** What `t.Error` and `t.Log` print: a place, a text, and further lines that are indented deeper. */
const LOGGED = /(?:^|[^ \n])( {4,})([^\s:][^\n:]{0,200}\.go:\d+):(?: |$)(.*(?:\n\1 {4}.*)*)/gm
const RACE = /^WARNING: DATA RACE\n[\s\S]*?(?=^Goroutine \d|^={18}|$(?![\s\S]))/m

export const isFraming = (line: string): boolean => FRAMING.test(line)

/** A test's own errors within its output. Anything else that it printed is captured output, and no part of them. */
export function failuresInOutput(intake: Intake, output: string): Failure[] {
  const race = RACE.exec(output)?.[0]
  const failures = race ? [intake.failure('WARNING: DATA RACE', race)] : []
  const logged = [...output.replace(/ {40,}/g, ' '.repeat(40)).matchAll(LOGGED)]
  // Errors tend to come last, after any amount of logging.
  for (const [, indent = '', place = '', text = ''] of logged.slice(-MOST_FAILURES_A_TEST)) {
    if (race && text.startsWith('race detected during')) continue
    const message = text.replaceAll(`\n${indent}    `, '\n')
    failures.push(intake.failure(message, `${place}\n${message}`))
  }
  return failures
}

/** Marks the tests that printed no error of their own and have a failed subtest. */
export function markParents(tests: readonly Test[]): void {
  const failed = tests.filter(isFailed)
  const parents = new Set(failed.flatMap(parentKeys))
  for (const test of failed) {
    if (test.detail.failures.length === 0 && parents.has(testKey(test))) test.detail.role = 'parent'
  }
}
