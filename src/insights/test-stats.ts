import { Baseline } from '../history/baseline.ts'
import type { History, RunRecord } from '../history/history.ts'
import { Span, type Timings } from '../history/span.ts'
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

export type TestStats = TestName & Results & Timings & { id: number; file: string | undefined }

const UNTIMED: Timings = { p50Ms: undefined, p95Ms: undefined, maxMs: undefined, meanMs: 0 }

/** The statistics of each test over some runs. */
export class Sample {
  readonly #history: History
  readonly #span: Span
  readonly #baseline: Baseline

  constructor(history: History, runs: readonly RunRecord[]) {
    this.#history = history
    this.#span = new Span(history, runs)
    this.#baseline = new Baseline(runs)
  }

  /** Every test that ran or was skipped. */
  all(): TestStats[] {
    const stats: TestStats[] = []
    for (let id = 0; id < this.#history.tests.size; id++) {
      if (this.#span.has(id)) stats.push(this.of(id))
    }
    return stats
  }

  of(id: number): TestStats {
    const { tests } = this.#history
    const { suite, name } = tests.nameOf(id)
    const { runs, failures, isFailing, isBroken, isFlaky } = this.resultsOf(id)
    const { p50Ms, p95Ms, maxMs, meanMs } =
      this.#span.timingsOf(id, 'passes') ?? this.#span.timingsOf(id, 'failures') ?? UNTIMED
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
    const span = this.#span
    let [runs, failures, switches, endsFailed] = [0, 0, 0, false]
    let lastFailed: boolean | undefined
    for (let place = 0; place < span.length; place++) {
      const result = span.resultAt(place, id)
      if (result === undefined || !(result.isPass || result.isFailure)) continue
      runs++
      endsFailed = result.isFailure
      if (endsFailed) failures++
      if (result.isCached) continue
      if (lastFailed === (result.outcome === 'passed')) switches++
      if (result.outcome === 'recovered') switches++
      lastFailed = endsFailed
    }
    const isFailing = endsFailed && this.#baseline.runWith(id) !== undefined
    return { runs, failures, isFailing, isBroken: isFailing && failures < runs, isFlaky: switches >= 2 }
  }
}
