import type { RunFacts, RunRecord } from '../history/history.ts'
import { presentOf } from '../history/order.ts'
import { resultIn } from '../history/results.ts'
import { EVIDENCE_DAYS, EVIDENCE_RUNS } from '../history/retention.ts'
import type { Sighting } from '../model/decision.ts'
import { DAY_MS } from '../model/time.ts'
import { type Signature, sameWayAs } from '../signature/matching.ts'
import { BROKEN_AFTER, distinctAttempts } from './streaks.ts'

export const ENOUGH_EVIDENCE = 2
/** A run with this many failures is an outage, and teaches nothing. */
export const STORM = 10
/** What is no proof may have been a break and its fix, so it is forgotten sooner. */
const RUNS_FOR_HINTS = 100
const RUNS_TO_FORGET_SHARING = 20

export interface SignedSighting extends Sighting {
  signatures: Signature[]
  /** Shared by the failures between two passes. */
  episode: number
}

const isProof = ({ kind }: Sighting): boolean => kind === 'recovery' || kind === 'passed-after'

/** A short episode counts once, however many of its runs show the failure. */
export function weightOf(sightings: readonly SignedSighting[]): number {
  const strong = sightings.filter(({ kind }) => kind !== 'short-episode')
  return 2 * strong.length + new Set(sightings.filter((one) => !strong.includes(one)).map((one) => one.episode)).size
}

/** The sightings of one way of failing. */
export function sightingsLike(signature: Signature, sightings: readonly SignedSighting[]): SignedSighting[] {
  const isSame = sameWayAs(
    signature,
    sightings.flatMap(({ signatures }) => signatures),
  )
  return sightings.filter(({ signatures }) => signatures.some(isSame))
}

/** The same for two records only if two jobs of one attempt wrote them. */
export const writerOf = ({
  runId,
  attempt,
  commit,
  shard,
}: Pick<RunFacts, 'runId' | 'attempt' | 'commit' | 'shard'>): string => `${runId} ${attempt} ${commit} ${shard?.index}`

/** Runs that two jobs of one attempt both wrote. One job failing and the other passing is no flake. */
function sharedRuns(runs: readonly RunRecord[]): Set<RunRecord> {
  const first = new Map<string, RunRecord>()
  const shared = new Set<RunRecord>()
  for (const run of runs.filter(({ runId }) => runId)) {
    const twin = first.get(writerOf(run))
    if (twin) shared.add(twin).add(run)
    else first.set(writerOf(run), run)
  }
  return shared
}

/** What the recorded runs say about flakes. */
export class Evidence {
  /** Jobs have lately shared this history by mistake. */
  readonly isShared: boolean
  /** How many runs' evidence still counts. */
  readonly runCount: number
  readonly #trusted: RunRecord[]
  readonly #recent: Set<RunRecord>
  /** For each test, the places in `#trusted` of the runs that note a failure of it. */
  readonly #noted = new Map<number, Set<number>>()

  constructor(runs: readonly RunRecord[], time: number) {
    const shared = sharedRuns(runs)
    // A slow clock must not bring old evidence back.
    const now = Math.max(time, presentOf(runs))
    const latest = (most: number) =>
      runs.filter((run, place) => runs.length - place <= most || now - run.time <= EVIDENCE_DAYS * DAY_MS)
    const window = latest(EVIDENCE_RUNS)
    this.isShared = runs.slice(-RUNS_TO_FORGET_SHARING).some((run) => shared.has(run))
    this.runCount = window.length
    this.#recent = new Set(latest(RUNS_FOR_HINTS))
    this.#trusted = distinctAttempts(window.filter((run) => run.isSound && !shared.has(run)))
    this.#trusted.forEach(({ notes, unlistedFailures }, place) => {
      if (unlistedFailures >= STORM) return
      for (const { test } of notes) this.#noted.get(test)?.add(place) ?? this.#noted.set(test, new Set([place]))
    })
  }

  /** The tests with a failure that may be evidence, and how many such failures each has. */
  *candidates(): Generator<[id: number, failures: number]> {
    for (const [id, places] of this.#noted) yield [id, places.size]
  }

  /** Oldest first. */
  sightingsOf(id: number): SignedSighting[] {
    return [...(this.#noted.get(id) ?? [])].flatMap((place) => {
      const run = this.#trusted[place] as RunRecord
      const [before, after] = [this.#beside(id, place, -1), this.#beside(id, place, 1)]
      const kind = before.failures + 1 + after.failures < BROKEN_AFTER && kindOf(run, id, before.pass, after.pass)
      if (!kind) return []
      const signatures = run.notes.filter(({ test }) => test === id).flatMap((note) => note.signatures)
      const sighting = { kind, commit: run.commit, signatures, episode: after.end }
      return isProof(sighting) || this.#recent.has(run) ? [sighting] : []
    })
  }

  /** On one side of a run: how many first attempts failed in a row, and the nearest pass. Skips and cached passes are neither. */
  #beside(id: number, from: number, step: 1 | -1): { failures: number; pass: RunRecord | undefined; end: number } {
    const side = { failures: 0, pass: undefined as RunRecord | undefined, end: -1 }
    for (let place = from + step; side.failures < BROKEN_AFTER; place += step) {
      const run = this.#trusted[place]
      if (!run) break
      const result = resultIn(run, id)
      if (!result?.isAttempt) continue
      if (result.isPass && !side.pass) Object.assign(side, { pass: run, end: place })
      if (result.outcome === 'passed') break
      side.failures++
    }
    return side
  }
}

function kindOf(
  run: RunRecord,
  id: number,
  before: RunRecord | undefined,
  after: RunRecord | undefined,
): Sighting['kind'] | undefined {
  if (resultIn(run, id)?.outcome === 'recovered') return 'recovery'
  if (!after) return undefined
  if (run.commit !== '' && after.commit === run.commit) return 'passed-after'
  if (run.commit !== '' && before?.commit === run.commit) return 'passed-before'
  return before && 'short-episode'
}
