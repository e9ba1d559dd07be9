import { randomUUID } from 'node:crypto'
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Shelf, ShelfEntry } from './shelf.ts'

const ENTRY = /^history-(\d+)\.gate$/
/** The one before the latest is kept in case the latest is damaged. */
const ENTRIES_KEPT = 2
const ABANDONED_AFTER_MS = 3_600_000

const hasCode = (error: unknown, code: string): boolean => (error as NodeJS.ErrnoException).code === code

export class FolderShelf implements Shelf {
  readonly #folder: string

  constructor(folder: string) {
    this.#folder = folder
  }

  /** Highest first. */
  numbers(): number[] {
    const names = existsSync(this.#folder) ? readdirSync(this.#folder) : []
    return names.flatMap((name) => ENTRY.exec(name)?.slice(1).map(Number) ?? []).sort((a, b) => b - a)
  }

  async latest(): Promise<ShelfEntry | undefined> {
    // Other writers may replace an entry between the listing and the read, which is no miss.
    for (let tries = 0; tries < 100; tries++) {
      const [number] = this.numbers()
      const entry = number === undefined ? undefined : this.#read(number)
      if (entry || number === undefined) return entry
    }
    throw new Error(`the latest entry in ${this.#folder} cannot be opened`)
  }

  async firstOf(numbers: number[]): Promise<ShelfEntry | undefined> {
    for (const number of numbers) {
      const entry = this.#read(number)
      if (entry) return entry
    }
    return undefined
  }

  /** A hard link appears whole or not at all, and fails if the name is taken. */
  async put({ number, bytes }: ShelfEntry): Promise<'saved' | 'taken'> {
    mkdirSync(this.#folder, { recursive: true })
    const draft = join(this.#folder, `${randomUUID()}.draft`)
    try {
      writeFileSync(draft, bytes, { flush: true })
      linkSync(draft, this.#pathOf(number))
    } catch (error) {
      if (hasCode(error, 'EEXIST')) return 'taken'
      throw error
    } finally {
      rmSync(draft, { force: true })
    }
    const numbers = this.numbers()
    // The number was free only because later writers had already tidied it away.
    if (numbers[0] !== number) return 'taken'
    this.#tidy(numbers.slice(ENTRIES_KEPT))
    return 'saved'
  }

  #tidy(superseded: number[]): void {
    try {
      for (const number of superseded) rmSync(this.#pathOf(number), { force: true })
      for (const name of readdirSync(this.#folder).filter((candidate) => candidate.endsWith('.draft'))) {
        const draft = join(this.#folder, name)
        if (Date.now() - statSync(draft).mtimeMs > ABANDONED_AFTER_MS) rmSync(draft, { force: true })
      }
    } catch {
      // Another writer got there first or, on Windows, has the file open. The run is saved all the same.
    }
  }

  #read(number: number): ShelfEntry | undefined {
    try {
      return { number, bytes: readFileSync(this.#pathOf(number)) }
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return undefined
      throw error
    }
  }

  #pathOf(number: number): string {
    return join(this.#folder, `history-${number}.gate`)
  }
}
