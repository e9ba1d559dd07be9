import type { Scope } from '../hooks/protocol.ts'
import type { Run } from '../model/run.ts'
import { parentsAmong } from '../model/subtests.ts'
import { isFailed, isTried, type Test, type TriedTest, testKey } from '../model/test.ts'
import type { KeyOf } from '../reports/attempts.ts'

export interface Observed {
  run: Run
  /** What only another run can check, in the words of whoever ran the tests. */
  unfinished: readonly string[]
}

export interface Request {
  scope: Scope
  tests: readonly Test[]
  without: readonly Test[]
  unfinished: readonly string[]
  /** The same request was cut short before. */
  isResumed?: boolean
}

/** A way to run some tests again, in a fresh process. */
export interface Lab {
  /** It starts a runner that obeys exactly. Otherwise it starts the user's script, with arguments that choose tests. */
  isDriven: boolean
  keyOf: KeyOf
  /** Tests of one family pass and fail together, as a Go test and its subtests do. */
  familyOf(test: Test): string | undefined
  run(request: Request): Promise<Observed>
}

export const goFamilyOf = ({ suite, name, group }: Test): string | undefined =>
  group.isGoPackage ? testKey({ suite, name: name.split('/', 1)[0] ?? '' }) : undefined

export const isBlocked = ({ problems }: Pick<Run, 'problems'>): boolean => problems.some(({ blocks }) => blocks)

export const hasRun = ({ outcome }: Test): boolean => outcome !== 'not-run' && outcome !== 'skipped'

/** The tests that still fail in their own right. */
export function ownFailures(tests: readonly Test[]): TriedTest[] {
  const parents = parentsAmong(tests.filter(isTried))
  return tests.filter(isFailed).filter((test) => !parents.has(test))
}

/** Gives each test one more attempt. When a crash or fail-fast stops the run, the rest run without its cause. */
export async function ask(lab: Lab, request: Request): Promise<Observed[]> {
  const seen = await lab.run(request)
  const { tests } = seen.run
  const answered = new Set(tests.filter(({ outcome }) => outcome !== 'not-run').map(lab.keyOf))
  const rest = request.tests.filter((test) => !answered.has(lab.keyOf(test)))
  const crashed = ownFailures(tests).filter(({ outcome }) => outcome === 'crashed')
  const wasCutShort = crashed.length > 0 || (!lab.isDriven && tests.some(isFailed) && !rest.some(isFailed))
  const isProgress = rest.length < request.tests.length || !request.isResumed
  const canLeaveOut = lab.isDriven || request.scope !== 'company'
  if (rest.length === 0 || !wasCutShort || !isProgress || !canLeaveOut) return [seen]
  const without = [...request.without, ...crashed]
  return [seen, ...(await ask(lab, { ...request, tests: rest, without, unfinished: seen.unfinished, isResumed: true }))]
}
