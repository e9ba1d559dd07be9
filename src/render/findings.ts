import type { Attention } from '../insights/attention.ts'
import type { Judgement, Upkeep } from '../model/judgement.ts'
import type { Problem } from '../model/problem.ts'
import type { Dismissal, Origin } from '../model/run.ts'

/** All that the views may show of a run. */
export interface Findings {
  judgement: Judgement
  origin: Origin
  notes: string[]
  /** Its id in the history, if it is a run to record. */
  uid: string | undefined
  saved: boolean
  quarantineSource: string
  dismissals: Dismissal[]
  upkeep(): Upkeep
  attention(): Attention
}

/** For warnings that come after the verdict. */
export const withProblems = (findings: Findings, problems: Problem[]): Findings => ({
  ...findings,
  judgement: { ...findings.judgement, problems: [...findings.judgement.problems, ...problems] },
})
