export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0)

export const mean = (values: readonly number[]): number => sum(values) / values.length

/** By nearest rank, so it is always one of the values. Undefined for none. */
export const percentile = (values: readonly number[], share: number): number | undefined =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]

export const median = (values: readonly number[]): number => percentile(values, 0.5) ?? Number.NaN

const Z_FOR_5_PERCENT = 1.96

/** The Mann–Whitney U test, two-sided at 5%, by the normal approximation corrected for ties. */
export function differSignificantly(a: readonly number[], b: readonly number[]): boolean {
  const tallies = new Map<number, [inA: number, inB: number]>()
  for (const [side, values] of [a, b].entries()) {
    for (const value of values) {
      const [inA, inB] = tallies.get(value) ?? [0, 0]
      tallies.set(value, side === 0 ? [inA + 1, inB] : [inA, inB + 1])
    }
  }
  let [u, lowerInB, ties] = [0, 0, 0]
  for (const [, [inA, inB]] of [...tallies].sort(([x], [y]) => x - y)) {
    u += inA * (lowerInB + inB / 2)
    lowerInB += inB
    ties += (inA + inB) ** 3 - (inA + inB)
  }
  const [pairs, n] = [a.length * b.length, a.length + b.length]
  const variance = (pairs / 12) * (n + 1 - ties / (n * (n - 1)))
  return Math.abs(u - pairs / 2) > Z_FOR_5_PERCENT * Math.sqrt(variance) && variance > 0
}
