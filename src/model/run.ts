import type { Place, Problem } from './problem.ts'
import type { Test } from './test.ts'

/** How the test command ended: an exit code, or what the workflow says of its step. */
export type Exit = number | 'failure' | 'cancelled' | 'skipped' | 'unknown'

/** What the reports say, before any judgement. */
export interface Run {
  tests: Test[]
  problems: Problem[]
  /** Remarks for the log, such as a file that was passed over. */
  notes: string[]
  /** Go packages that failed in any attempt. */
  failedPackages: Set<string>
  exit: Exit
  /** Wall time of the test command, when Gate ran it. */
  wallMs?: number
}

export const emptyRun = (exit: Exit): Run => ({ tests: [], problems: [], notes: [], failedPackages: new Set(), exit })

/** Which CI run this is. */
export interface Origin {
  /** Empty when unknown. */
  commit: string
  /** Shared by the attempts of one workflow run; empty outside a workflow. */
  runId: string
  attempt: number
  /** When the job started, in milliseconds since 1970. */
  time: number
  wallMs?: number | undefined
  /** `https://github.com/owner/repo`, for links; empty outside a workflow. */
  repositoryUrl: string
}

export interface Frame extends Place {
  function: string | undefined
}

/** A test's failures, traced to the repository's own files. */
export interface Diagnosis {
  place: Place | undefined
  /** Empty for a Go parent whose own lines turn out to be logging. */
  failures: TracedFailure[]
}

export interface TracedFailure {
  message: string
  crash: boolean
  /** Tracked frames only, deepest first. */
  frames: Frame[]
}

/** A slowdown that the team has accepted. */
export interface Dismissal {
  /** A prefix of the commit's id. */
  commit: string
  reason?: string | undefined
}

/** A suite as the history knows it. */
export interface KnownSuite {
  name: string
  file: string | undefined
  testNames: string[]
}
