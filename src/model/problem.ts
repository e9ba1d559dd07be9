export const PROBLEM_KINDS = [
  'missing-report',
  'empty-report',
  'malformed-report',
  'stale-report',
  'no-tests',
  'all-skipped',
  'limit',
  'build-failure',
  'package-failure',
  'suite-failure',
  'incomplete-run',
  'exit-status',
  'lost-suite',
  'vanished-tests',
  'not-run',
  'silenced',
  'flaky-on-arrival',
  'rerun',
  'quarantine-file',
  'history',
  'output',
] as const
export type ProblemKind = (typeof PROBLEM_KINDS)[number]

/** Something wrong with the run itself. One that does not block is a warning. */
export interface Problem {
  kind: ProblemKind
  message: string
  blocks: boolean
  /** What the runner printed about it. This is captured output, so it stays out of the API and the cache. */
  output?: string | undefined
  place?: Place | undefined
}

/** A tracked file, from the repository's root. */
export interface Place {
  file: string
  line?: number | undefined
}

export const blocker = (kind: ProblemKind, message: string): Problem => ({ kind, message, blocks: true })
export const warning = (kind: ProblemKind, message: string): Problem => ({ kind, message, blocks: false })

/** The user asked for something that cannot be done. The message says what to change. */
export class Misuse extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))
