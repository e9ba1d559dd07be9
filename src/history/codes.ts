import type { Outcome } from '../model/test.ts'

/** Part of the stored format. A worse outcome has a higher code, so namesakes share the highest. */
export const ABSENT = 0
export const NOT_RUN = 1
export const SKIPPED = 2
export const PASSED = 3
export const RECOVERED = 4
export const FAILED = 5
export const CRASHED = 6
/** Added to the code of a result that Go replayed from its cache. */
export const CACHED = 8

export const CODES: Record<Outcome, number> = {
  'not-run': NOT_RUN,
  skipped: SKIPPED,
  passed: PASSED,
  recovered: RECOVERED,
  failed: FAILED,
  crashed: CRASHED,
}
const OUTCOMES = [undefined, 'not-run', 'skipped', 'passed', 'recovered', 'failed', 'crashed'] as const

export const withoutCached = (code: number): number => code & (CACHED - 1)
export const outcomeOf = (code: number): Outcome | undefined => OUTCOMES[withoutCached(code)]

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
