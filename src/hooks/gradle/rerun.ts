import { join } from 'node:path'
import { isClassName } from '../maven/java-names.ts'
import type { Orders, Wanted } from '../protocol.ts'
import type { Obeyed, TestTask } from './build.ts'
import { classPatterns, testPatterns } from './patterns.ts'

/** Cucumber, for one, reports a feature's title where a class would stand. */
const isSelectable = ({ suite }: Wanted): boolean => suite === undefined || (isClassName(suite) && suite.includes('.'))

/** Each task that has a wanted test, with its patterns. None means all of its tests. */
export function rerunOf(
  { scope, tests }: Orders,
  tasks: TestTask[],
  scratch: string,
): Extract<Obeyed, { run: unknown }> {
  const entries = tasks.flatMap((task, index) => {
    const own = tests.filter(({ unit = task.path }) => unit === task.path)
    const narrows = (scope === 'alone' || scope === 'file') && own.every(isSelectable)
    const patternsOf = (test: Wanted) => (scope === 'alone' ? testPatterns(test, task.isPlatform) : classPatterns(test))
    const patterns = narrows ? [...new Set(own.flatMap(patternsOf))] : []
    const order = { patterns, userPatterns: task.userPatterns, folder: join(scratch, `task-${index}`) }
    return own.length > 0 ? [[task.path, order] as const] : []
  })
  return { run: Object.fromEntries(entries) }
}
