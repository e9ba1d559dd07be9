/** One way in which a test failed. */
export interface Failure {
  /** The failure's own words, with no frames and no captured output. May be empty. */
  message: string
  /** The text that holds its stack frames. */
  trace: string
  /** It took a process down. */
  crash: boolean
}

interface AttemptBase {
  /**
   * Attempts with the same number are a first try and its retries. Another number is a trial that must pass by itself,
   * as when a loop tests a package on each database.
   */
  trial: number
}

export interface QuietAttempt extends AttemptBase {
  kind: 'passed' | 'skipped'
}

export interface FailedAttempt<F = Failure> extends AttemptBase {
  kind: 'failed' | 'crashed'
  /** Empty if the report does not say how. */
  failures: F[]
  /** The report calls it an error, not a failed assertion. */
  errored: boolean
  stdout: string
  stderr: string
}

export type Attempt<F = Failure> = QuietAttempt | FailedAttempt<F>

/** From best to worst. */
export const OUTCOMES = ['not-run', 'skipped', 'passed', 'recovered', 'failed', 'crashed'] as const
export type Outcome = (typeof OUTCOMES)[number]

export const PASS: QuietAttempt = { kind: 'passed', trial: 0 }

export const isFailure = (outcome: Outcome | undefined): boolean => outcome === 'failed' || outcome === 'crashed'

export const isFailedAttempt = <F>(attempt: Attempt<F>): attempt is FailedAttempt<F> => isFailure(attempt.kind)

/** Latest first. */
export const failedAttempts = <F>(attempts: readonly Attempt<F>[]): FailedAttempt<F>[] =>
  attempts.filter(isFailedAttempt).reverse()

/** The latest attempt's first. */
export function failuresIn<F>(attempts: readonly Attempt<F>[]): F[] {
  const failures: F[] = []
  for (const attempt of attempts) if (isFailedAttempt(attempt)) failures.unshift(...attempt.failures)
  return failures
}

/** A retry can clear a failure, but never undo a pass. */
function afterRetry(outcome: Outcome | undefined, { kind }: Attempt<unknown>): Outcome {
  if (outcome === undefined || outcome === 'skipped') return kind
  if (!isFailure(outcome) || kind === 'skipped') return outcome
  return kind === 'passed' ? 'recovered' : kind
}

/** The only place where attempts become an outcome: that of the worst trial. */
export function outcomeOf(attempts: readonly Attempt<unknown>[]): Outcome {
  const trials: Outcome[] = []
  for (const attempt of attempts) trials[attempt.trial] = afterRetry(trials[attempt.trial], attempt)
  return OUTCOMES.findLast((outcome) => trials.includes(outcome)) ?? 'not-run'
}
