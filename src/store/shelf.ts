/** A history that may not be the whole one is numbered from here, below every established entry. */
export const FRESH = -1e12

export const isFresh = (number: number): boolean => number < 0

export interface ShelfEntry {
  number: number
  /** Empty if the entry is there but cannot be unpacked. */
  bytes: Uint8Array
}

/**
 * Numbered entries that are written once: all that the Actions cache offers, and all that a folder needs to.
 * A lookup gives undefined only for a miss. An outage, or a deadline that passes, throws.
 */
export interface Shelf {
  /** The entry written last, which is nearly always the highest. A fresh one, only if there is no other. */
  latest(deadline: number): Promise<ShelfEntry | undefined>
  /** The fresh entry written last. Only a shelf that can miss falsely has fresh entries. */
  latestFresh?(deadline: number): Promise<ShelfEntry | undefined>
  /** The first of these that exists. At most 10. */
  firstOf(numbers: number[], deadline: number): Promise<ShelfEntry | undefined>
  /** `taken`: another writer has the number, though it may not have finished, or ever finish. `read-only` is no fault. */
  put(entry: ShelfEntry, deadline: number): Promise<'saved' | 'taken' | 'read-only'>
}
