import type { Outcome } from './attempts.ts'
import type { Entry } from './decision.ts'
import type { TestName } from './test.ts'

export const ENTRY_STATES = ['ended', 'unmatched', 'stopped-failing', 'ends-soon'] as const

/** A quarantined test that passes this many runs in a row needs its entry no more. */
export const PASSES_TO_RETIRE = 30

/** What the owner of the quarantine list may want to do next. */
export interface Upkeep {
  entries: { entry: Entry; state: (typeof ENTRY_STATES)[number] }[]
  /** Worst first. */
  knownFlakes: (TestName & { failures: number; runs: number })[]
}

/** The little that a job summary says of the history. */
export interface Attention {
  troubled: (TestName & { status: 'broken' | 'flaky'; recent: Outcome[] })[]
  /** Tests of this run that took far longer than they do on the default branch. */
  slowerThanUsual: (TestName & { ms: number; usualMs: number })[]
  /** Slowdowns that this run was the first to show. */
  newRegressions: (TestName & { commit: string; beforeMs: number; afterMs: number })[]
}

export type Advice = Upkeep & Attention
