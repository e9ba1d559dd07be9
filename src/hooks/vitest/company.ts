import { keyOf, type VitestMemo } from './files.ts'
import type { Specification } from './types.ts'

function sharesItsProcess({ pool, project: { config } }: Specification): boolean {
  const { isolate = config.isolate, singleFork, singleThread } = config.poolOptions?.[pool] ?? {}
  return !pool.startsWith('vm') && Boolean(isolate === false || singleFork || singleThread)
}

/**
 * The files that shared a process with any of `wanted`, in the first run's order. Where it is known which worker ran
 * which, they are those workers' files, and their projects are set to run them in one.
 */
export function companyOf(
  wanted: Specification[],
  files: Specification[],
  order: VitestMemo['order'],
): Specification[] {
  const byKey = new Map(files.map((file) => [keyOf(file), file]))
  const ran = order.flatMap(({ key, worker }) => {
    const file = byKey.get(key)
    return file && sharesItsProcess(file) ? [{ file, worker }] : []
  })
  const workers = new Set(ran.filter(({ file }) => wanted.includes(file)).map(({ worker }) => worker))
  if (workers.has(undefined)) return ran.map(({ file }) => file)
  const company = [...workers].flatMap((one) => ran.filter(({ worker }) => worker === one).map(({ file }) => file))
  for (const { project } of company) project.config.maxWorkers = 1
  return company
}
