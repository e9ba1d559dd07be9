import type { History } from './history.ts'
import { inOrder } from './order.ts'
import { trim } from './retention.ts'
import { transfer } from './transfer.ts'

/** Every run of both histories, once. */
export function merge(base: History, other: History): History {
  const known = new Set(base.runs.map(({ uid }) => uid))
  const missing = other.runs.filter(({ uid }) => !known.has(uid))
  const gaps = [...new Map([...base.gaps, ...other.gaps].map((gap) => [gap.number, gap])).values()]
  const backup = (other.backup?.time ?? 0) > (base.backup?.time ?? 0) ? other.backup : base.backup
  if (missing.length === 0) return { ...base, gaps, backup }
  const tests = base.tests.copy()
  const runs = inOrder([...base.runs, ...transfer(missing, other.tests, tests)])
  return trim({ ...base, tests, runs, gaps, backup, repositoryUrl: base.repositoryUrl || other.repositoryUrl })
}
