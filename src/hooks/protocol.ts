/**
 * What Gate and the code inside a runner say to each other, through files in a private folder.
 * A hook appends events to a log of its own, asks once at its end, and waits for the answer.
 */

/** Names the folder. A hook takes it out of the environment, so a runner that a test starts is not driven. */
export const SESSION_VARIABLE = 'GATE_SESSION'
/** The Node that runs Gate, for the hooks that stand in for a program. */
export const NODE_VARIABLE = 'GATE_NODE'
export const SESSION_FILE = 'session.json'
export const SUFFIX = { log: '.log', question: '.ask', answer: '.answer' } as const

export type RunnerName =
  'pytest' | 'go' | 'jest' | 'vitest' | 'mocha' | 'node-test' | 'playwright' | 'nextest' | 'maven' | 'gradle'

/** A test as the runner's own report names it. `file` is absolute. */
export interface Named {
  suite: string
  name: string
  file?: string | undefined
}

/** Of a test that a person named, only `name` may be known. Gate trims names. */
export interface Wanted extends Partial<Named> {
  name: string
  /** The report that it was read from, if it came in one. */
  report?: string | undefined
  unit?: string | undefined
}

/**
 * `alone`: only these tests. `file`: the whole of their files, packages or classes. `company`: all that shared a process
 * with them, in the same order. `rest`: what is `unfinished`, with its checks, and the company of these, which have not run.
 */
export type Scope = 'alone' | 'file' | 'company' | 'rest'

/** Under orders the user's own filters hold, fail-fast is off, selecting nothing is no error, and their reports stay untouched. */
export interface Orders {
  scope: Scope
  tests: Wanted[]
  /** Not to be run, whatever the scope. */
  without: Wanted[]
  /** From the latest `end`. */
  unfinished: string[]
  /** From the first run's `end`. */
  memo?: unknown
}

export interface Session {
  /** Gate's own, so that nothing waits for a Gate that is gone. */
  pid: number
  /** Where Gate started the command. */
  workingDirectory: string
  /** Absent on the first run. */
  orders?: Orders | undefined
}

export interface Start {
  type: 'start'
  runner: RunnerName
  /** These three start this runner again, hook and all, without the rest of the script. */
  argv: string[]
  cwd: string
  env: Record<string, string | undefined>
  /** How a person would start it in `cwd`: with the options that matter, and none that choose tests. */
  command: string[]
}

/** One way of failing, in the words that the runner's own report would have, so that signatures carry over. */
export interface Thrown {
  message: string
  trace: string
  /** The exception's class. */
  type?: string | undefined
}

export interface Result extends Named {
  type: 'result'
  /** `crashed`: it took a process down. `unloaded`: it stands for a file that did not load. */
  outcome: 'passed' | 'skipped' | 'failed' | 'crashed' | 'unloaded'
  ms?: number | undefined
  /** Where it is declared, from 1. */
  line?: number | undefined
  failures?: Thrown[] | undefined
  /** One for each earlier attempt, where the runner retried it. */
  retried?: Thrown[] | undefined
  /** An error around the test, and no failed assertion. */
  errored?: boolean | undefined
  /** The test that runs it, where it cannot be chosen by its own name. */
  within?: string | undefined
  stdout?: string | undefined
  stderr?: string | undefined
}

export interface End {
  type: 'end'
  /** What the runner exits with, unless Gate's answer changes that. */
  exit: number
  /**
   * Where only another run can tell how the runner would have ended had the failed tests passed, as after fail-fast or
   * with a coverage threshold missed. The words are the hook's own. Under orders: what is still so after this run.
   */
  unfinished: string[]
  /** What a rerun needs from this run, such as its seed. */
  memo?: unknown
}

/** `unfinished` when it is all that the runner was asked to run. Gate assumes it of a runner that dies. */
export const EVERYTHING = '*'

export type Event =
  | Start
  /** Each of these that gets no result is not-run. */
  | { type: 'expected'; tests: Named[] }
  /** If it gets no result and the log no end, it crashed. */
  | ({ type: 'running' } & Named)
  | Result
  /** Results in a format that Gate reads. `unit` tells namesakes apart, as their module does, and is the same in every rerun. */
  | { type: 'report'; path: string; unit?: string | undefined }
  /** A failure outside any test, which nothing forgives. */
  | { type: 'problem'; message: string; output?: string | undefined }
  /** This runner, or this version of it, cannot be driven. It runs as it would without Gate. */
  | { type: 'unhooked'; runner: RunnerName; why: string }
  | End

/** `pass`: exit as if the failed tests had passed, so any other cause of failure stands. `fail`: exit non-zero. */
export type Answer = 'pass' | 'fail' | 'as-is'
