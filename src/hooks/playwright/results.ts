import { stripVTControlCharacters } from 'node:util'
import type { Event, Result, Thrown } from '../protocol.ts'
import { nameOf, type TestCase, type TestError, type TestResult } from './api.ts'

const UNEXPECTED_PASS: TestError = { message: 'Expected to fail, but passed.' }
const MATCHER = /expect\(.*?\)\.\w/

/** Laid out as Playwright's reporters do: the message, the source, and then the frames. */
export function thrownOf({ message, value, stack = '', snippet }: TestError): Thrown {
  const words = message ?? value ?? ''
  const frames = stack.split('\n').filter((line) => /^\s+at /.test(line))
  const trace = [words, snippet, frames.join('\n')].filter(Boolean).join('\n\n')
  return { message: stripVTControlCharacters(words), trace: stripVTControlCharacters(trace) }
}

const failuresOf = ({ errors }: TestResult): Thrown[] => (errors.length > 0 ? errors : [UNEXPECTED_PASS]).map(thrownOf)

/** Undefined if it did not run, as after a failure in its serial group or in a project that it depends on. */
export function resultOf(test: TestCase): Result | undefined {
  const named = { type: 'result', ...nameOf(test) } as const
  const outcome = test.outcome()
  if (outcome === 'skipped') return test.expectedStatus === 'skipped' ? { ...named, outcome } : undefined

  const failed = test.results.filter(({ status }) => ![test.expectedStatus, 'skipped', 'interrupted'].includes(status))
  const last = outcome === 'unexpected' ? failed.at(-1) : undefined
  const failures = last && failuresOf(last)
  const message = failures?.[0]?.message ?? ''
  return {
    ...named,
    outcome: last ? 'failed' : 'passed',
    ms: test.results.at(-1)?.duration,
    line: test.location.file === named.file ? test.location.line : undefined,
    failures,
    retried: failed.filter((result) => result !== last).flatMap((result) => failuresOf(result).slice(0, 1)),
    errored: Boolean(last?.errors.length) && !MATCHER.test(message),
    stdout: failed.at(-1)?.stdout.join(''),
    stderr: failed.at(-1)?.stderr.join(''),
  }
}

/** Playwright blames a failed `afterAll` on the test before it, which may be forgiven for something else. */
export function teardownProblems(test: TestCase): Event[] {
  const steps = test.outcome() === 'unexpected' ? (test.results.at(-1)?.steps ?? []) : []
  const { error } =
    steps.flatMap((step) => step.steps).find(({ title, error }) => title === 'afterAll hook' && error) ?? {}
  const message = `An afterAll hook failed in ${nameOf(test).suite}.`
  return error ? [{ type: 'problem', message, output: thrownOf(error).trace }] : []
}
