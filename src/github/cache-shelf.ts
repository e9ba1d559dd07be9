import { FRESH, isFresh, type Shelf, type ShelfEntry } from '../store/shelf.ts'
import type { Services } from './services.ts'

/** Keys also match as prefixes, so every number has the same width. */
const NUMBER_WIDTH = 12

/** The Actions cache as a shelf. */
export class CacheShelf implements Shelf {
  readonly #prefix: string
  readonly #freshPrefix: string
  readonly #services: Services
  readonly #willSave: boolean

  constructor(key: string, services: Services, willSave: boolean) {
    this.#willSave = willSave
    this.#prefix = `gate-${key}-`
    this.#freshPrefix = `gate.fresh-${key}-`
    this.#services = services
  }

  latest(deadline: number): Promise<ShelfEntry | undefined> {
    const entry = this.#restore([this.#prefix, this.#freshPrefix], deadline)
    // A fault will come again with the save, which reports it.
    if (this.#willSave) this.#services.call('loadUploader').catch(() => {})
    return entry
  }

  latestFresh(deadline: number): Promise<ShelfEntry | undefined> {
    return this.#restore([this.#freshPrefix], deadline)
  }

  firstOf(numbers: number[], deadline: number): Promise<ShelfEntry | undefined> {
    return this.#restore(
      numbers.map((number) => this.#keyOf(number)),
      deadline,
    )
  }

  put({ number, bytes }: ShelfEntry, deadline: number): Promise<'saved' | 'taken' | 'read-only'> {
    return this.#services.call('save', this.#keyOf(number), bytes, deadline)
  }

  async #restore(keys: string[], deadline: number): Promise<ShelfEntry | undefined> {
    const hit = await this.#services.call('restore', keys, deadline)
    if (!hit) return undefined
    const number = Number(hit.key.slice(-NUMBER_WIDTH)) || 0
    return { number: hit.key.startsWith(this.#freshPrefix) ? FRESH + number : number, bytes: hit.bytes }
  }

  #keyOf(number: number): string {
    const [prefix, count] = isFresh(number) ? [this.#freshPrefix, number - FRESH] : [this.#prefix, number]
    return prefix + String(count).padStart(NUMBER_WIDTH, '0')
  }
}
