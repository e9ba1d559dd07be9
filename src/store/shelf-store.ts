import { decode, encode } from '../history/file.ts'
import { emptyHistory, type History } from '../history/history.ts'
import { merge } from '../history/merge.ts'
import { messageOf } from '../model/problem.ts'
import type { Shelf, ShelfEntry } from './shelf.ts'
import type { HistoryStore, Loaded, Saved } from './store.ts'

export interface Clock {
  now(): number
  sleep(ms: number): Promise<void>
}

const REAL_CLOCK: Clock = { now: Date.now, sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)) }

const LOAD_MS = 20_000
const SAVE_MS = 25_000
const WAIT_FOR_WRITER_MS = 3000
const POLL_MS = 300
/** No save takes this long, so a gap that is still empty after it will stay so. */
const GAP_LIFE_MS = 300_000
/** The fault may lie with the runner that unpacks an entry, so others try it for this long. */
const DAMAGE_DOUBTED_MS = 86_400_000
const MOST_DAMAGED_ENTRIES = 10
const UNFINISHED_BEFORE_JUMP = 4
const JUMP_WINDOW_MS = 600_000

class NewerFormat extends Error {}

function opened({ bytes }: ShelfEntry): History | undefined {
  const result = decode(bytes)
  if (result.kind === 'newer') throw new NewerFormat(`it has format version ${result.version}, from a newer Gate`)
  return result.kind === 'history' ? result.history : undefined
}

/**
 * A history on a shelf that has no compare-and-swap. Each entry holds the runs of every lower one, or lists that
 * number as a gap for the next reader to look into. So no saved run is lost, however writers overlap or die.
 */
export class ShelfStore implements HistoryStore {
  readonly #shelf: Shelf
  readonly #clock: Clock
  /** Undefined until a load succeeds: saving after a failed one would hide the real history behind an empty one. */
  #loadedNumber: number | undefined

  constructor(shelf: Shelf, clock = REAL_CLOCK) {
    this.#shelf = shelf
    this.#clock = clock
  }

  async load(): Promise<Loaded> {
    const deadline = this.#clock.now() + LOAD_MS
    try {
      const latest = await this.#shelf.latest(deadline)
      const { history, warnings } = latest
        ? await this.#newestIntact(latest, deadline)
        : { history: emptyHistory(), warnings: [] }
      const whole = await this.#withGapsFilled(history, deadline)
      this.#loadedNumber = latest?.number ?? 0
      return { history: whole, warnings }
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
    if (this.#loadedNumber === undefined) return { saved: false, warnings: [] }
    try {
      return { saved: await this.#saveAfter(this.#loadedNumber, history), warnings: [] }
    } catch (error) {
      return { saved: false, warnings: [`This run could not be recorded: ${messageOf(error)}. Earlier runs are kept.`] }
    }
  }

  async #newestIntact(latest: ShelfEntry, deadline: number): Promise<Loaded> {
    const damaged: number[] = []
    for (let entry: ShelfEntry | undefined = latest; entry && damaged.length < MOST_DAMAGED_ENTRIES; ) {
      const history = opened(entry)
      if (history) {
        const warnings = damaged.length > 0 ? ['The latest stored history is damaged, so an earlier one is used.'] : []

        return { history: this.#withGaps(history, damaged), warnings }
      }
      const number: number = entry.number
      damaged.push(number)
      const earlier: number[] = Array.from({ length: Math.min(10, number - 1) }, (_, step) => number - 1 - step)
      entry = earlier.length > 0 ? await this.#shelf.firstOf(earlier, deadline) : undefined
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

  async #saveAfter(loadedNumber: number, own: History): Promise<boolean> {
    const deadline = this.#clock.now() + SAVE_MS
    let history = own
    let number = loadedNumber + 1
    for (let unfinished = 0; this.#clock.now() < deadline; ) {
      const result = await this.#shelf.put({ number, bytes: encode(history) }, deadline)
      if (result !== 'taken') return result === 'saved'
      const rival = await this.#entryFrom(number, unfinished === 0 ? WAIT_FOR_WRITER_MS : 0, deadline)
      const theirs = rival && opened(rival)
      if (theirs) {
        history = merge(theirs, history)
        number = rival.number + 1
      } else {
        history = this.#withGaps(history, [number])
        number = Math.max(number + 1, ++unfinished >= UNFINISHED_BEFORE_JUMP ? this.#numberOfThisWindow() : 0)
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
