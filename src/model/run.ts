import type { Problem } from './problem.ts'
import type { Test } from './test.ts'

/** How the test command ended: an exit code, or what the workflow says of its step. */
export type Exit = number | 'failure' | 'cancelled' | 'skipped' | 'unknown'

/** What the reports say, before any judgement. */
export interface Run {
  tests: readonly Test[]
  problems: readonly Problem[]
  /** Remarks for the log, such as a file that was passed over. */
  notes: readonly string[]
  /** Every Go package that reported, even with no tests, and whether it failed in any attempt. */
  goPackages: ReadonlyMap<string, 'passed' | 'failed'>
  /** Of the first attempt. */
  exit: Exit
  /** Gate reran some tests, so a failure that is now cleared may have cut the first attempt short. */
  wasRerun: boolean
  /** Gate drove a runner, and so can start it again for some of these tests. */
  isDriven?: boolean
  /** A driven runner saw that every test that it meant to run did. */
  isFinished?: boolean
  /** Wall time of the test command, when Gate ran it. */
  wallMs?: number
  /** The same whenever the same report files are read, where that was asked for. */
  fingerprint?: string | undefined
}

export const emptyRun = (exit: Exit): Run => ({
  tests: [],
  problems: [],
  notes: [],
  goPackages: new Map(),
  exit,
  wasRerun: false,
})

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

/** A slowdown that the team has accepted. */
export interface Dismissal {
  /** A prefix of the commit's id. */
  commit: string
  reason?: string | undefined
}
