import { isFailure, type Outcome } from '../model/attempts.ts'
import type { Change, Precedent } from '../model/result.ts'
import { type Signature, sameWayAs } from '../signature/matching.ts'
import { type FailureNote, isComplete, type RunRecord } from './history.ts'
import { RECENT_RUNS, ranIn, resultIn } from './results.ts'

/** Format 1 kept no decisions, so there the run's verdict has to tell. */
const hasBlocked = (run: RunRecord, note: FailureNote): boolean =>
  note.decision ? note.decision === 'blocks' : run.verdict === 'fail'

/** What a run is compared with: the latest runs, back to one that shows every test. */
export class Baseline {
  /** Newest first. */
  readonly #latest: RunRecord[]
  readonly #compared: RunRecord[]
  readonly #notes = new Map<RunRecord, Map<number, FailureNote>>()

  constructor(runs: readonly RunRecord[]) {
    this.#latest = runs.slice(-RECENT_RUNS).reverse()
    const whole = this.#latest.findIndex((run) => isComplete(run) && run.counts.notRun === 0)
    this.#compared = whole < 0 ? this.#latest : this.#latest.slice(0, whole + 1)
  }

  /** The latest run with a result for the test, unless a later one shows that the test was gone. */
  runWith(id: number): RunRecord | undefined {
    for (const run of this.#compared) {
      if (ranIn(run, id)) return run
      if (isComplete(run) && !resultIn(run, id)) break
    }
    return undefined
  }

  /** `signatures`: how the test fails now. They are asked for only if it failed then too. */
  precedentOf(id: number, signatures: () => readonly Signature[]): Precedent | undefined {
    const run = this.runWith(id)
    if (!run) return undefined
    const note = this.#noteOn(run, id)
    if (!resultIn(run, id)?.isFailure && note?.decision !== 'blocks') return { kind: 'not-failed' }
    if (!note) return { kind: 'failed' }

    const streak = this.#streakFrom(run, id)
    const known = streak.flatMap((failed) => failed.note.signatures)
    const ways = signatures().map((signature) => sameWayAs(signature, known))
    const isAlike = (other: FailureNote) => ways.every((isSame) => other.signatures.some(isSame))
    if (!isAlike(note)) return { kind: 'failed-otherwise' }
    if (!hasBlocked(run, note)) return { kind: 'forgiven-alike' }
    const end = streak.findIndex((failed) => !isAlike(failed.note))
    return { kind: 'blocked-alike', since: (streak.at(end < 0 ? -1 : end - 1)?.run ?? run).commit }
  }

  /** `precedent`: given for a test that failed or blocks. */
  changeOf(id: number, outcome: Outcome, commit: string, precedent?: Precedent): Change | undefined {
    const latest = this.#compared[0]
    if (outcome === 'not-run' || (outcome === 'passed' && latest && resultIn(latest, id)?.isPass)) return undefined
    const run = this.runWith(id)
    if (!run) return 'added'
    if (precedent || isFailure(outcome)) return precedent?.kind === 'blocked-alike' ? 'still-failing' : 'new-failure'
    if (outcome === 'skipped' || !resultIn(run, id)?.isFailure) return undefined
    const wasChance = (commit !== '' && commit === run.commit) || this.#noteOn(run, id)?.decision === 'flake'
    return wasChance ? undefined : 'fixed'
  }

  /** The runs in a row that note a failure of the test, newest first. */
  #streakFrom(start: RunRecord, id: number): { run: RunRecord; note: FailureNote }[] {
    const streak = []
    for (const run of this.#latest.slice(this.#latest.indexOf(start))) {
      const note = this.#noteOn(run, id)
      if (note) streak.push({ run, note })
      else if (resultIn(run, id)?.isPass) break
    }
    return streak
  }

  #noteOn(run: RunRecord, id: number): FailureNote | undefined {
    const notes = this.#notes.get(run) ?? new Map(run.notes.toReversed().map((note) => [note.test, note]))
    this.#notes.set(run, notes)
    return notes.get(id)
  }
}
