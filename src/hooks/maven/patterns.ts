import { basename } from 'node:path'
import { append } from '../../model/collections.ts'
import type { Scope, Wanted } from '../protocol.ts'
import { isClassName, outerClass, targetOf } from './java-names.ts'

/** For Surefire's `test` parameter. */
export function mavenPattern(test: Wanted): string {
  const { className = '', method } = targetOf(test)
  return method ? `${className}#${method}` : className
}

/** A report is named after the class that Surefire ran. Under a suite or a display name, its tests are not. */
function isSelectable({ suite, report }: Wanted): boolean {
  if (suite === undefined) return true
  const [, ran = suite] = /^TEST-([^-]+).*\.xml$/.exec(basename(report ?? '')) ?? []
  return isClassName(suite) && outerClass(ran) === outerClass(suite)
}

/** Empty for all that the execution runs. */
function patternFor(test: Wanted, scope: Scope): string {
  if (scope === 'company' || scope === 'rest' || !isSelectable(test)) return ''
  if (scope === 'alone') return mavenPattern(test)
  const outer = outerClass(targetOf(test).className ?? '')
  return outer && `${outer},${outer}$*`
}

/** A pattern for each execution. `*` is any, for a test that a person named. */
export function patternsByExecution(tests: Wanted[], scope: Scope): string[][] {
  const executions = new Map<string, string[]>()
  for (const test of tests) append(executions, test.unit ?? '*', patternFor(test, scope))
  return Array.from(executions, ([key, patterns]) => [
    key,
    patterns.includes('') ? '' : [...new Set(patterns)].join(','),
  ])
}
