import type { Thrown } from '../protocol.ts'

/** What the reporter keeps of one of the test runner's events. */
export interface Noted {
  type: string
  name: string
  nesting: number
  /** Where the test is declared. For a summary, the file that has ended. */
  file?: string | undefined
  line?: number | undefined
  classname?: string | undefined
  message?: string | undefined
  isSuite?: boolean | undefined
  isSkipped?: boolean | undefined
  isTodo?: boolean | undefined
  ms?: number | undefined
  failure?: Failure | undefined
}

/** `type` is Node's `failureType`. */
export interface Failure extends Thrown {
  /** For a file's process. Null if a signal ended it. */
  exitCode?: number | null | undefined
}

/** The reporter's last line. */
export const ENDED = 'ended'
