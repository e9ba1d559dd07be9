import { join } from 'node:path'
import type { Line } from '../line.ts'
import { EVERYTHING, type Named, type Result } from '../protocol.ts'
import { addSavedCoverage, type CoverageMap, saveCoverage } from './coverage.ts'
import type { Place, Selection } from './selection.ts'

/** In `unfinished`, beside the files that are. */
const THRESHOLD = 'the coverage threshold'

export interface Memo {
  seed?: number | undefined
  /** The file in which the runs gather their coverage, while its threshold is not met. */
  coverage?: string | undefined
}

export type FileResult = Result & Place

/** Tells Gate how a run goes, and keeps what decides how it would have ended had its failed tests passed. */
export class Run<M extends Memo = Memo> {
  /** Absent on the first run. */
  selection: Selection | undefined
  readonly #line: Line
  readonly #title: string
  readonly #planned = new Set<string>()
  readonly #unfinished: Set<string>
  readonly #notRun: Named[] = []
  /** For each file that is in several projects: the tests that passed in any. */
  readonly #passedElsewhere = new Map<string, Set<string>>()
  readonly #coverage: string
  #threshold: { isMet: boolean; map?: CoverageMap | undefined } | undefined
  #hasFailedTest = false
  #hasProblem = false

  constructor(line: Line, title: string) {
    this.#line = line
    this.#title = title
    this.#unfinished = new Set(line.orders?.unfinished)
    this.#coverage = this.memo.coverage ?? join(line.scratch, 'coverage.json')
  }

  get memo(): Partial<M> {
    return this.#line.orders?.memo ?? {}
  }

  /** Whether the run fails for a reason that Gate hears of. */
  get hasFailed(): boolean {
    const hasMissedThreshold = this.#threshold?.map !== undefined && !this.#threshold.isMet
    return this.#hasFailedTest || this.#hasProblem || hasMissedThreshold
  }

  /** A rerun of a few tests cannot meet a threshold, unless it adds to the first run's coverage. */
  get judgesCoverage(): boolean {
    const { orders } = this.#line
    if (!orders) return true
    const { scope, unfinished } = orders
    return (
      scope !== 'alone' && (unfinished.includes(THRESHOLD) || (scope === 'rest' && unfinished.includes(EVERYTHING)))
    )
  }

  /** The files that are about to run. */
  plan(places: readonly Place[]): void {
    for (const { suite } of places) {
      if (this.#planned.has(suite)) this.#passedElsewhere.set(suite, new Set())
      this.#planned.add(suite)
    }
    if (this.#line.orders?.scope !== 'rest') return
    for (const word of [EVERYTHING, ...this.#planned]) this.#unfinished.delete(word)
  }

  /** Not all of this file's tests got to run. `names`: those of them that are known. */
  leave(place: Place, names: readonly string[] = []): void {
    this.#unfinished.add(place.suite)
    // A test's pass in one project must not speak for it in this one.
    for (const name of [...names, ...(this.#passedElsewhere.get(place.suite) ?? [])])
      this.#notRun.push({ ...place, name })
  }

  results(results: readonly FileResult[]): void {
    const told = results.filter((result) => {
      const treatment = this.#treatmentOf(result)
      if (treatment === 'mistaken') this.leave({ suite: result.suite, file: result.file })
      if (result.outcome === 'passed') this.#passedElsewhere.get(result.suite)?.add(result.name)
      else if (result.outcome !== 'skipped') this.#hasFailedTest = true
      return treatment === 'runs'
    })
    this.#line.send(...told)
  }

  problem(message: string, output?: string): void {
    this.#hasProblem = true
    this.#line.send({ type: 'problem', message, output })
  }

  /**
   * A snapshot only looks obsolete if its test failed first, or Gate left that out. The rerun in which the test passes
   * has the last word. A key is the test's name, then any hint after `beforeHint`, then a number.
   */
  obsoleteSnapshots(place: Place, keys: readonly string[], results: readonly FileResult[], beforeHint: string): void {
    const excused = results.filter((result) => result.outcome === 'failed' || this.#treatmentOf(result) !== 'runs')
    const obsolete = keys.filter((key) => {
      const owner = key.replace(/ \d+$/, '')
      return !excused.some(({ name }) => owner === name || owner.startsWith(name + beforeHint))
    })
    if (obsolete.length > 0) this.problem(`${place.suite} has obsolete snapshots.`, obsolete.join('\n'))
  }

  /** There is a coverage threshold, and it has not been checked yet. */
  expectThreshold(): void {
    this.#threshold = { isMet: false }
  }

  addEarlierCoverage(map: CoverageMap): void {
    addSavedCoverage(map, this.#coverage)
  }

  checkedThreshold(isMet: boolean, map: CoverageMap): void {
    if (this.#threshold || !isMet) this.#threshold = { isMet, map }
  }

  /** `code`: the exit code for all but what Gate has been told. `failureCode`: for that. Gives the code to exit with. */
  end(code: number, failureCode: number, memo: M): number {
    // Last, since a namesake's result would cancel one.
    this.#line.send({ type: 'expected', tests: this.#notRun })
    this.#settleThreshold()
    if (code !== 0 && !this.#hasProblem) this.problem(`${this.#title} exited with ${code}, and not because of a test.`)
    const end = {
      exit: code || (this.hasFailed ? failureCode : 0),
      unfinished: [...this.#unfinished],
      memo: { ...memo, coverage: this.#coverage },
    }
    return this.#line.settle(end, code || (this.#hasProblem ? failureCode : 0))
  }

  #treatmentOf(result: FileResult) {
    return (result.outcome === 'skipped' && this.selection?.treatmentOf(result, result.name)) || 'runs'
  }

  /** A failed test may have stopped short of the code that it covers, so a missed threshold waits for its rerun. */
  #settleThreshold(): void {
    if (!this.#threshold) return
    const { isMet, map } = this.#threshold
    this.#unfinished.delete(THRESHOLD)
    const isWhole = this.#unfinished.size === 0
    if (isMet && isWhole) return
    const isLastChance = !this.#hasFailedTest && isWhole && (this.#line.orders?.scope ?? 'rest') === 'rest'
    if (map && isLastChance) this.problem('Coverage does not meet its threshold.')
    else if (map) saveCoverage(map, this.#coverage)
    else for (const suite of this.#planned) this.#unfinished.add(suite)
    if (!map || !isLastChance) this.#unfinished.add(THRESHOLD)
  }
}
