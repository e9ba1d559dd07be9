import {
  ABSENT,
  CACHED,
  FAILED,
  fromStored,
  msOf,
  NOT_RUN,
  PASSED,
  RECOVERED,
  withoutCached,
} from '../history/codes.ts'
import { comparedRuns, type History, previousCode, type RunRecord } from '../history/history.ts'
import type { TestName } from '../model/test.ts'

export interface Results {
  /** Results that are a pass or a failure, cached ones too. */
  runs: number
  failures: number
  isFailing: boolean
  /** It failed in its latest run, after passing earlier. */
  isBroken: boolean
  /** It switched between passing and failing at least twice. Only a known flake is forgiven, which is stricter. */
  isFlaky: boolean
}

export interface Timings {
  p50Ms: number | undefined
  p95Ms: number | undefined
  maxMs: number | undefined
  /** Its average, with cached results as no time. */
  meanMs: number
}

export type TestStats = TestName & Results & Timings & { id: number; file: string | undefined }

const NO_VALUES = new Uint8Array()

/** The results and durations of some runs, read test by test. */
export class Sample {
  readonly #history: History
  readonly #runs: readonly RunRecord[]
  readonly #outcomes: Uint8Array[]
  readonly #compared: RunRecord[]
  /** On a very busy branch only some older runs keep durations, and each stands for those left out after it. */
  #timed: { outcomes: Uint8Array; durations: Uint8Array; weight: number }[] | undefined
  readonly #histogram = new Uint32Array(256)

  constructor(history: History, runs: readonly RunRecord[]) {
    this.#history = history
    this.#runs = runs
    this.#outcomes = runs.map(({ outcomes }) => outcomes?.values ?? NO_VALUES)
    this.#compared = comparedRuns(runs)
  }

  /** Every test that ran or was skipped. */
  all(): TestStats[] {
    const stats: TestStats[] = []
    for (let id = 0; id < this.#history.tests.size; id++) {
      if (this.#outcomes.some((codes) => (codes[id] ?? ABSENT) > NOT_RUN)) stats.push(this.of(id))
    }
    return stats
  }

  of(id: number): TestStats {
    const { tests } = this.#history
    const { suite, name } = tests.nameOf(id)
    const { runs, failures, isFailing, isBroken, isFlaky } = this.resultsOf(id)
    const { p50Ms, p95Ms, maxMs, meanMs } =
      this.#timingsOf(id, PASSED, RECOVERED) ?? this.#timingsOf(id, FAILED, CACHED) ?? UNTIMED
    return {
      id,
      suite,
      name,
      file: tests.groupOf(id).file,
      runs,
      failures,
      isFailing,
      isBroken,
      isFlaky,
      p50Ms,
      p95Ms,
      maxMs,
      meanMs,
    }
  }

  resultsOf(id: number): Results {
    let [runs, failures, switches, lastCode] = [0, 0, 0, ABSENT]
    let lastFailed: boolean | undefined
    for (const codes of this.#outcomes) {
      const code = codes[id] ?? ABSENT
      if (withoutCached(code) < PASSED) continue
      runs++
      lastCode = withoutCached(code)
      if (lastCode >= FAILED) failures++
      if (code >= CACHED) continue
      if (lastFailed === (code === PASSED)) switches++
      if (code === RECOVERED) switches++
      lastFailed = code >= FAILED
    }
    const isFailing = lastCode >= FAILED && previousCode(this.#compared, id) !== ABSENT
    return { runs, failures, isFailing, isBroken: isFailing && failures < runs, isFlaky: switches >= 2 }
  }

  /** Of the results with a code in this range. */
  #timingsOf(id: number, lowestCode: number, highestCode: number): Timings | undefined {
    this.#timed ??= timedRuns(this.#runs)
    const reference = this.#history.tests.data.references[id] ?? 0
    const histogram = this.#histogram
    let [timed, cached, lowest, highest] = [0, 0, 255, 0]
    for (const { outcomes, durations, weight } of this.#timed) {
      const code = outcomes[id] ?? ABSENT
      if (code >= CACHED + PASSED) cached += weight
      const bucket = code >= lowestCode && code <= highestCode ? fromStored(durations[id] ?? 0, reference) : 0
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

const UNTIMED: Timings = { p50Ms: undefined, p95Ms: undefined, maxMs: undefined, meanMs: 0 }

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
