import { format, stripVTControlCharacters } from 'node:util'
import type { FileResult } from '../jest-like/run.ts'
import type { Place } from '../jest-like/selection.ts'
import type { Thrown } from '../protocol.ts'
import type { Project, Suite, TestCase, TestError, TestModule, Vitest } from './types.ts'

export type Describe = (error: TestError) => Thrown

/** As Vitest's JUnit report has it: the error printed without its source, but with its diff and mapped frames. */
export function describer({ logger }: Vitest, project?: Project): Describe {
  return (error) => {
    const lines: string[] = []
    const capturing = Object.create(logger, { error: { value: (...parts: unknown[]) => lines.push(format(...parts)) } })
    logger.printError.call(capturing, error, { project, showCodeFrame: false })
    const trace = stripVTControlCharacters(lines.join('\n')).trim()
    return { message: stripVTControlCharacters(String(error?.message ?? '')), type: error?.name, trace }
  }
}

export const wasToRun = ({ options }: TestCase): boolean => options.mode !== 'skip' && options.mode !== 'todo'

export const isSkipped = (test: TestCase): boolean => test.result().state === 'skipped'

/**
 * A suite's errors are the failure of its tests if they kept all of those from running, as one in `beforeAll` does.
 * Then a rerun can settle them. The others are `stray`.
 */
export function suiteErrors(module: TestModule, errorsOf: (suite: Suite) => TestError[]) {
  const blocked = new Map<TestCase, TestError[]>()
  const stray: TestError[] = []
  for (const suite of [module, ...module.children.allSuites()].reverse()) {
    const errors = errorsOf(suite)
    const tests = errors.length > 0 ? [...suite.children.allTests()].filter(wasToRun) : []
    if (tests.length === 0 || !tests.every((test) => isSkipped(test) && !blocked.has(test))) stray.push(...errors)
    else for (const test of tests) blocked.set(test, errors)
  }
  return { blocked, stray }
}

function outputOf({ task }: TestCase, stream: 'stdout' | 'stderr'): string {
  return (task.logs ?? []).flatMap(({ type, content }) => (type === stream ? content : [])).join('')
}

/** `blockedBy`: the errors that kept it from running. */
export function resultOf(place: Place, test: TestCase, describe: Describe, blockedBy?: TestError[]): FileResult {
  const { state, errors = [] } = blockedBy ? { state: 'failed', errors: blockedBy } : test.result()
  const { duration, retryCount = 0 } = test.diagnostic() ?? {}
  const result = { type: 'result', ...place, name: test.fullName, ms: duration, line: test.location?.line } as const
  const output = () => ({ stdout: outputOf(test, 'stdout'), stderr: outputOf(test, 'stderr') })
  if (state === 'failed')
    return { ...result, ...output(), outcome: 'failed', failures: errors.map(describe), errored: Boolean(blockedBy) }
  if (state !== 'passed') return { ...result, outcome: 'skipped' }
  if (retryCount === 0) return { ...result, outcome: 'passed' }
  return { ...result, ...output(), outcome: 'passed', retried: errors.slice(0, retryCount).map(describe) }
}
