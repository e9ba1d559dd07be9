export interface ShelfEntry {
  number: number
  /** Empty if the entry is there but cannot be unpacked. */
  bytes: Uint8Array
}

/**
 * Numbered entries that are written once: all that the Actions cache offers, and all that a folder needs to.
 * A lookup gives undefined only for a confirmed miss. An outage, or a deadline that passes, throws.
 */
export interface Shelf {
  /** The entry written last, which is nearly always the highest. */
  latest(deadline: number): Promise<ShelfEntry | undefined>
  /** The first of these that exists. At most 10. */
  firstOf(numbers: number[], deadline: number): Promise<ShelfEntry | undefined>
  /** `taken`: another writer has the number, though it may not have finished, or ever finish. `read-only` is no fault. */
  put(entry: ShelfEntry, deadline: number): Promise<'saved' | 'taken' | 'read-only'>
}
