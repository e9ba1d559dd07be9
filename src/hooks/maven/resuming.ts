import type { Orders } from '../protocol.ts'

/** `unfinished` holds this, and then each step that is done, after a prefix. */
const REST = 'the rest of the build'
const AFTER = 'after '

/** The whole command runs again, less the steps that are done. With nothing unfinished, `rest` is only a rerun of tests. */
export const resumes = ({ scope, unfinished }: Orders): boolean => scope === 'rest' && unfinished.length > 0

export const doneBefore = ({ unfinished }: Orders): string[] =>
  unfinished.filter((words) => words.startsWith(AFTER)).map((words) => words.slice(AFTER.length))

/** Failed tests may stop a build more than once. */
export function unfinishedAfter(build: { wasStopped: boolean; done: string[] }, orders: Orders | undefined): string[] {
  if (orders && !resumes(orders)) return orders.unfinished
  const steps = build.done.map((step) => AFTER + step)
  return build.wasStopped ? [...new Set([REST, ...(orders?.unfinished ?? []), ...steps])] : []
}
