export const SLOW_MS = 1000

const differsBy = (before: number, after: number, ms: number, share: number): boolean =>
  Math.abs(after - before) >= Math.max(ms, share * before)

export const isRegressed = (beforeMs: number, afterMs: number): boolean =>
  afterMs > beforeMs && differsBy(beforeMs, afterMs, 1000, 0.3)

/** The least change worth showing, given at least three results on each side. */
export const isNoticeable = (beforeMs: number, afterMs: number): boolean => differsBy(beforeMs, afterMs, 10, 0.05)

/** The same, given fewer. */
export const isPlain = (beforeMs: number, afterMs: number): boolean => differsBy(beforeMs, afterMs, 50, 0.2)

/** Durations are stored in steps of 5.5%, and a steady test's p50 can wander between two of them. */
export const isBeyondRounding = (beforeMs: number, afterMs: number): boolean => differsBy(beforeMs, afterMs, 10, 0.08)

export const isErratic = (p50Ms: number, p95Ms: number): boolean => p95Ms >= 2 * p50Ms && p95Ms >= SLOW_MS
