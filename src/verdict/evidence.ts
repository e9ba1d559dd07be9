import { CACHED, FAILED, PASSED, RECOVERED } from '../history/codes.ts'
import { codeAt, type History, type RunRecord } from '../history/history.ts'
import { EVIDENCE_DAYS, EVIDENCE_RUNS } from '../history/retention.ts'
import { DAY_MS } from '../model/time.ts'

export const ENOUGH_EVIDENCE = 2
/** This many failed attempts in a row are a break, not a flake. */
export const BROKEN_AFTER = 3
/** A run with this many failures is an outage, and teaches nothing. */
export const STORM = 10
const RUNS_TO_FORGET_SHARING = 20

/** One time that a failure went away without a fix, or may have. */
export interface Sighting {
  kind: 'recovery' | 'same-commit' | 'short-episode'
  commit: string
  signatures: string[]
}

export const weightOf = (sightings: readonly Sighting[]): number =>
  sightings.reduce((sum, { kind }) => sum + (kind === 'short-episode' ? 1 : 2), 0)

export const withSignature = (sightings: readonly Sighting[], signature: string): Sighting[] =>
  sightings.filter(({ signatures }) => signatures.includes(signature))

export const attemptKey = ({ runId, attempt, commit }: Pick<RunRecord, 'runId' | 'attempt' | 'commit'>): string =>
  `${runId} ${attempt} ${commit}`

/** Runs that two jobs of one attempt both wrote. One job failing and the other passing is no flake. */
function sharedRuns(runs: readonly RunRecord[]): Set<RunRecord> {
  const first = new Map<string, RunRecord>()
  const shared = new Set<RunRecord>()
  for (const run of runs.filter(({ runId }) => runId)) {
    const twin = first.get(attemptKey(run))
    if (twin) shared.add(twin).add(run)
    else first.set(attemptKey(run), run)
  }
  return shared
}

/** What the recorded runs say about flakes. */
export class Evidence {
  /** Jobs have lately shared this history by mistake. */
  readonly isShared: boolean
  /** The runs whose evidence still counts. */
  readonly window: readonly RunRecord[]
  readonly #history: History
  readonly #trusted: RunRecord[]
  /** For each test, the places in `#trusted` of the runs that note a failure of it. */
  readonly #noted = new Map<number, Set<number>>()

  constructor(history: History, now: number) {
    const { runs } = history
    const shared = sharedRuns(runs)
    const counts = (run: RunRecord, index: number) =>
      runs.length - index <= EVIDENCE_RUNS || now - run.time <= EVIDENCE_DAYS * DAY_MS
    this.#history = history
    this.isShared = runs.slice(-RUNS_TO_FORGET_SHARING).some((run) => shared.has(run))
    this.window = runs.filter(counts)
    this.#trusted = this.window.filter((run) => run.isSound && !shared.has(run))
    this.#trusted.forEach(({ notes, failures }, place) => {
      if (failures >= STORM) return
      for (const { test } of notes) this.#noted.get(test)?.add(place) ?? this.#noted.set(test, new Set([place]))
    })
  }

  /** The tests with a failure that may be evidence, and how many such failures each has. */
  *suspects(): Generator<[id: number, failures: number]> {
    for (const [id, places] of this.#noted) yield [id, places.size]
  }

  /** Oldest first. */
  sightingsOf(id: number): Sighting[] {
    const sightings: Sighting[] = []
    let episodeEnd = -1
    let ofEpisode: Sighting[] = []
    for (const place of this.#noted.get(id) ?? []) {
      const run = this.#trusted[place] as RunRecord
      const signatures = run.notes.filter(({ test }) => test === id).flatMap((note) => note.signatures)
      if (codeAt(run, id) === RECOVERED) {
        sightings.push({ kind: 'recovery', commit: run.commit, signatures })
        continue
      }
      const [before, after] = [this.#nearestPass(id, place, -1), this.#nearestPass(id, place, 1)]
      if (!after.run || before.failures + 1 + after.failures >= BROKEN_AFTER) continue
      const isSameCommit = run.commit !== '' && [before.run?.commit, after.run.commit].includes(run.commit)
      if (!isSameCommit && !before.run) continue

      // An episode counts once for a signature, however many of its runs show it.
      if (after.place !== episodeEnd) [episodeEnd, ofEpisode] = [after.place, []]
      const counted = isSameCommit ? [] : ofEpisode.flatMap((sighting) => sighting.signatures)
      const kind = isSameCommit ? 'same-commit' : 'short-episode'
      const sighting: Sighting = {
        kind,
        commit: run.commit,
        signatures: signatures.filter((one) => !counted.includes(one)),
      }
      ofEpisode.push(sighting)
      sightings.push(sighting)
    }
    return sightings
  }

  /** The latest recorded runs that the test failed in a row, oldest first. */
  failingStreak(id: number): RunRecord[] {
    const { runs } = this.#history
    const streak: RunRecord[] = []
    for (let place = runs.length - 1; place >= 0 && runs[place]?.outcomes; place--) {
      const code = codeAt(runs[place] as RunRecord, id)
      if (code === PASSED || code === RECOVERED || code === PASSED + CACHED) break
      if (code >= FAILED && code < CACHED) streak.push(runs[place] as RunRecord)
    }
    return streak.reverse()
  }

  /** Skips, absences and cached passes are not attempts. */
  #nearestPass(
    id: number,
    from: number,
    step: 1 | -1,
  ): { run: RunRecord | undefined; place: number; failures: number } {
    let failures = 0
    for (let place = from + step; failures < BROKEN_AFTER; place += step) {
      const run = this.#trusted[place]
      if (!run) break
      const code = codeAt(run, id)
      if (code === PASSED || code === RECOVERED) return { run, place, failures }
      if (code >= FAILED && code < CACHED) failures++
    }
    return { run: undefined, place: -1, failures }
  }
}
