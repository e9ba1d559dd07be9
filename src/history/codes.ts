import { isFailure, OUTCOMES, type Outcome } from '../model/attempts.ts'

// A result takes a byte: 0 for none, else 1 (not-run) to 6 (crashed). A worse outcome has a higher code.
/** Added to the code of a result that Go replayed from its cache. */
const CACHED = 8

/** What a history says of one test in one run. */
export interface StoredResult {
  readonly outcome: Outcome
  readonly isCached: boolean
  /** It passed, at once or on a retry. */
  readonly isPass: boolean
  readonly isFailure: boolean
  /** It really ran, so not skipped, cut off or cached. */
  readonly isAttempt: boolean
}

const CODES = Object.fromEntries(OUTCOMES.map((outcome, place) => [outcome, place + 1])) as Record<Outcome, number>

export const codeOf = (outcome: Outcome, isCached: boolean): number => CODES[outcome] + (isCached ? CACHED : 0)

/** Namesakes share one byte, which takes the worse of their results. */
export const worseCode = (a: number, b: number): number => (b % CACHED > a % CACHED ? b : a)

export const RESULT_BY_CODE = Array.from({ length: 256 }, (_, code): StoredResult | undefined => {
  const outcome = OUTCOMES[(code % CACHED) - 1]
  const [isCached, isPass] = [code >= CACHED, outcome === 'passed' || outcome === 'recovered']
  const isAttempt = !isCached && (isPass || isFailure(outcome))
  return outcome && { outcome, isCached, isPass, isFailure: isFailure(outcome), isAttempt }
})

/** Durations take a byte: 0 for none, exact up to 20 ms, then steps of 5.5% that hit 1 s exactly and end at 92 min. */
const EXACT_UP_TO_MS = 20
const STEP = 1.055
const BUCKET_OF_A_SECOND = 94

export function bucketOf(ms: number | undefined): number {
  if (ms === undefined) return 0
  if (ms < EXACT_UP_TO_MS + 0.5) return 1 + Math.round(ms)
  const bucket = BUCKET_OF_A_SECOND + Math.round(Math.log(ms / 1000) / Math.log(STEP))
  return Math.min(255, Math.max(EXACT_UP_TO_MS + 2, bucket))
}

const MS_BY_BUCKET = Float64Array.from({ length: 256 }, (_, bucket) =>
  bucket <= EXACT_UP_TO_MS + 1
    ? Math.max(0, bucket - 1)
    : Number((1000 * STEP ** (bucket - BUCKET_OF_A_SECOND)).toPrecision(4)),
)
export const msOf = (bucket: number): number => MS_BY_BUCKET[bucket] ?? 0

/** A bucket is stored as its distance from the test's first one, which is small and so compresses well. */
export const toStored = (bucket: number, reference: number): number => bucket && ((bucket - reference + 255) % 255) + 1
export const fromStored = (stored: number, reference: number): number =>
  stored && ((stored + reference + 253) % 255) + 1
