import { fromStored, msOf, RESULT_BY_CODE, type StoredResult } from './codes.ts'
import type { History, RunRecord } from './history.ts'

export interface Timings {
  p50Ms: number | undefined
  p95Ms: number | undefined
  maxMs: number | undefined
  /** Its average, with cached results as no time. */
  meanMs: number
}

const NO_VALUES = new Uint8Array()

function timedRuns(runs: readonly RunRecord[]) {
  const timed: { outcomes: Uint8Array; durations: Uint8Array; weight: number }[] = []
  for (const { outcomes, durations, testMs } of runs) {
    const last = timed.at(-1)
    const wasThinnedOut = !durations && testMs > 0
    if (!wasThinnedOut)
      timed.push({ outcomes: outcomes?.values ?? NO_VALUES, durations: durations?.values ?? NO_VALUES, weight: 1 })
    else if (last) last.weight++
  }
  return timed
}

/** Some runs, unpacked once to be read test by test. */
export class Span {
  readonly length: number
  readonly #history: History
  readonly #runs: readonly RunRecord[]
  readonly #outcomes: Uint8Array[]
  /** On a very busy branch only some older runs keep durations, and each stands for those left out after it. */
  #timed: ReturnType<typeof timedRuns> | undefined
  readonly #histogram = new Uint32Array(256)

  constructor(history: History, runs: readonly RunRecord[]) {
    this.length = runs.length
    this.#history = history
    this.#runs = runs
    this.#outcomes = runs.map(({ outcomes }) => outcomes?.values ?? NO_VALUES)
  }

  resultAt(place: number, id: number): StoredResult | undefined {
    return RESULT_BY_CODE[this.#outcomes[place]?.[id] ?? 0]
  }

  /** Whether the test passed, failed or was skipped in any of them. */
  has(id: number): boolean {
    return this.#outcomes.some((codes) => (RESULT_BY_CODE[codes[id] ?? 0]?.outcome ?? 'not-run') !== 'not-run')
  }

  /** Of a test's passes, or of its failures. Undefined if none was timed. */
  timingsOf(id: number, of: 'passes' | 'failures'): Timings | undefined {
    this.#timed ??= timedRuns(this.#runs)
    const reference = this.#history.tests.data.references[id] ?? 0
    const histogram = this.#histogram
    const wantsPasses = of === 'passes'
    let [timed, cached, lowest, highest] = [0, 0, 255, 0]
    for (const { outcomes, durations, weight } of this.#timed) {
      const result = RESULT_BY_CODE[outcomes[id] ?? 0]
      if (result === undefined) continue
      if (result.isCached && result.isPass) cached += weight
      const bucket = result.isPass === wantsPasses ? fromStored(durations[id] ?? 0, reference) : 0
      if (bucket === 0) continue
      histogram[bucket] = (histogram[bucket] as number) + weight
      timed += weight
      if (bucket < lowest) lowest = bucket
      if (bucket > highest) highest = bucket
    }
    if (timed === 0) return undefined

    const timings: Timings = { p50Ms: undefined, p95Ms: undefined, maxMs: msOf(highest), meanMs: 0 }
    for (let bucket = lowest, below = 0; bucket <= highest; bucket++) {
      const results = histogram[bucket] as number
      histogram[bucket] = 0
      below += results
      timings.meanMs += (results * msOf(bucket)) / (timed + cached)
      if (below >= 0.5 * timed) timings.p50Ms ??= msOf(bucket)
      if (below >= 0.95 * timed) timings.p95Ms ??= msOf(bucket)
    }
    return timings
  }
}
