import { decode, encode } from '../history/file.ts'
import { emptyHistory, type History } from '../history/history.ts'
import { merge } from '../history/merge.ts'
import { messageOf } from '../model/problem.ts'
import { DAY_MS, isoDay } from '../model/time.ts'
import { type Backups, withBackupMade, withBackupsRestored } from './backup.ts'
import { FRESH, isFresh, type Shelf, type ShelfEntry } from './shelf.ts'
import type { HistoryStore, Loaded, Saved } from './store.ts'

export interface Clock {
  now(): number
  sleep(ms: number): Promise<void>
}

const REAL_CLOCK: Clock = { now: Date.now, sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)) }

const LOAD_MS = 20_000
const SAVE_MS = 25_000
const LOOK_MS = 10_000
const WAIT_FOR_WRITER_MS = 3000
const POLL_MS = 300
/** No save takes this long, so a gap that is still empty after it will stay so. */
const GAP_LIFE_MS = 300_000
/** The fault may lie with the runner that unpacks an entry, so others try it for this long. */
const DAMAGE_DOUBTED_MS = 86_400_000
const MOST_DAMAGED_ENTRIES = 10
const UNFINISHED_BEFORE_JUMP = 4
const JUMP_WINDOW_MS = 600_000
/** A fresh entry that is older may be a left-over, found only because the real history was missed. */
const FRESH_TRUSTED_MS = 7 * DAY_MS

class NewerFormat extends Error {}

function opened({ bytes }: ShelfEntry): History | undefined {
  const result = decode(bytes)
  if (result.kind === 'newer') throw new NewerFormat(`it has format version ${result.version}, from a newer Gate`)
  return result.kind === 'history' ? result.history : undefined
}

/**
 * A history on a shelf that has no compare-and-swap. Each entry holds the runs of every lower one, or lists that
 * number as a gap for the next reader to look into. So no saved run is lost, however writers overlap or die.
 *
 * A miss may be false. So what is saved after one is fresh, and hides nothing. It becomes established once a lookup has
 * found it and nothing older.
 */
export class ShelfStore implements HistoryStore {
  readonly #shelf: Shelf
  readonly #clock: Clock
  readonly #backups: Backups | undefined
  /** Undefined until a load succeeds: saving after a failed one would hide the real history behind an empty one. */
  #loaded: { number: number; mayEstablish: boolean; latestDay: string } | undefined

  constructor(shelf: Shelf, backups?: Backups, clock = REAL_CLOCK) {
    this.#shelf = shelf
    this.#backups = backups
    this.#clock = clock
  }

  async load(): Promise<Loaded> {
    const deadline = this.#clock.now() + LOAD_MS
    try {
      const latest = await this.#shelf.latest(deadline)
      const number = latest?.number ?? (this.#shelf.latestFresh ? FRESH : 0)
      const { history, warnings } = latest
        ? await this.#newestIntact(latest, deadline)
        : { history: emptyHistory(), warnings: [] }
      const stored = await this.#withGapsFilled(history, deadline)
      const isInDoubt = isFresh(number) || stored.runs.length === 0
      const restored = isInDoubt && this.#backups ? await withBackupsRestored(stored, this.#backups, deadline) : stored
      const latestTime = stored.runs.at(-1)?.time ?? 0
      const isLeftOver = latest !== undefined && this.#clock.now() - latestTime > FRESH_TRUSTED_MS
      this.#loaded = { number, mayEstablish: restored !== undefined && !isLeftOver, latestDay: isoDay(latestTime) }
      return { history: restored ?? stored, warnings }
    } catch (error) {
      const consequence =
        'It is left as it is. This run knows no flakes, cannot notice missing tests and is not recorded.'
      return {
        history: emptyHistory(),
        warnings: [`The history could not be restored: ${messageOf(error)}. ${consequence}`],
      }
    }
  }

  async save(history: History): Promise<Saved> {
    if (!this.#loaded) return { saved: false, warnings: [] }
    const { number, latestDay } = this.#loaded
    const now = this.#clock.now()
    try {
      const whole = number > 0 && latestDay !== isoDay(now) ? await this.#withFreshRuns(history) : history
      const backedUp = this.#backups ? await withBackupMade(whole, this.#backups, now) : whole
      return { saved: await this.#saveAfter(number, backedUp, now + SAVE_MS), warnings: [] }
    } catch (error) {
      return { saved: false, warnings: [`This run could not be recorded: ${messageOf(error)}. Earlier runs are kept.`] }
    }
  }

  /** Once a day, takes in the runs that were saved during false misses. */
  async #withFreshRuns(history: History): Promise<History> {
    const entry = await this.#shelf.latestFresh?.(this.#clock.now() + LOOK_MS).catch(() => undefined)
    const fresh = entry && decode(entry.bytes)
    return fresh?.kind === 'history' ? merge(history, fresh.history) : history
  }

  async #newestIntact(latest: ShelfEntry, deadline: number): Promise<Loaded> {
    const damaged: number[] = []
    for (let entry: ShelfEntry | undefined = latest; entry && damaged.length < MOST_DAMAGED_ENTRIES;) {
      const history = opened(entry)
      if (history) {
        const warnings = damaged.length > 0 ? ['The latest stored history is damaged, so an earlier one is used.'] : []

        return { history: this.#withGaps(history, damaged), warnings }
      }
      const number: number = entry.number
      damaged.push(number)
      const first: number = isFresh(number) ? FRESH + 1 : 1
      const earlier: number[] = Array.from({ length: Math.min(10, number - first) }, (_, step) => number - 1 - step)
      entry = earlier.length > 0 ? await this.#shelf.firstOf(earlier, deadline) : undefined
      if (!entry && !isFresh(number)) entry = await this.#shelf.latestFresh?.(deadline)
    }
    const warnings = ['The stored history is damaged and no earlier one can be read, so it starts afresh.']
    return { history: this.#withGaps(emptyHistory(), damaged), warnings }
  }

  #withGaps(history: History, numbers: number[]): History {
    const time = this.#clock.now()
    return { ...history, gaps: [...history.gaps, ...numbers.map((number) => ({ number, time }))] }
  }

  async #withGapsFilled(start: History, deadline: number): Promise<History> {
    let history = start
    const tried = new Set<number>()
    const closed = new Set<number>()
    for (;;) {
      const gap = history.gaps.find(({ number }) => !tried.has(number))
      if (!gap) break
      tried.add(gap.number)
      const age = this.#clock.now() - gap.time
      try {
        const entry = await this.#shelf.firstOf([gap.number], deadline)
        const late = entry && opened(entry)
        if (late) history = merge(history, late)
        if (late || age > (entry ? DAMAGE_DOUBTED_MS : GAP_LIFE_MS)) closed.add(gap.number)
      } catch {
        // The gaps stay listed, for a later run.
        break
      }
    }
    return { ...history, gaps: history.gaps.filter(({ number }) => !closed.has(number)) }
  }

  /** The number after an entry that a lookup has found. */
  #numberAfter(number: number): number {
    return isFresh(number) && number !== FRESH && this.#loaded?.mayEstablish ? 1 : number + 1
  }

  async #saveAfter(loadedNumber: number, own: History, deadline: number): Promise<boolean> {
    let history = own
    let number = this.#numberAfter(loadedNumber)
    for (let unfinished = 0; this.#clock.now() < deadline;) {
      const result = await this.#shelf.put({ number, bytes: encode(history) }, deadline)
      if (result !== 'taken') return result === 'saved'
      const rival = await this.#entryFrom(number, unfinished === 0 ? WAIT_FOR_WRITER_MS : 0, deadline)
      const theirs = rival && opened(rival)
      if (theirs) {
        history = merge(theirs, history)
        number = this.#numberAfter(rival.number)
      } else {
        history = this.#withGaps(history, [number])
        const jump = ++unfinished >= UNFINISHED_BEFORE_JUMP ? this.#numberOfThisWindow() : 0
        number = Math.max(number + 1, (isFresh(number) ? FRESH : 0) + jump)
      }
    }
    throw new Error('other runs kept saving first')
  }

  /** An outage can leave any number of dead reservations in a row. Writers get past them all, and still meet, here. */
  #numberOfThisWindow(): number {
    return Math.floor(this.#clock.now() / JUMP_WINDOW_MS) * 1000
  }

  /** The entry with this number, or a later one, waiting a little for a writer that is still uploading. */
  async #entryFrom(number: number, patienceMs: number, deadline: number): Promise<ShelfEntry | undefined> {
    const until = this.#clock.now() + patienceMs
    const latest = patienceMs > 0 ? await this.#shelf.latest(deadline) : undefined
    if (latest && latest.number >= number && opened(latest)) return latest
    for (;;) {
      const entry = await this.#shelf.firstOf([number], deadline)
      if (entry || this.#clock.now() >= until) return entry
      await this.#clock.sleep(POLL_MS)
    }
  }
}
