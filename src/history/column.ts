import { constants, deflateSync, inflateSync } from 'node:zlib'

/** One byte for each test, by its id. Held compressed, and inflated only if somebody looks. */
export class Column {
  #packed: Uint8Array | undefined
  #values: Uint8Array | undefined

  static of(values: Uint8Array): Column {
    const column = new Column()
    column.#values = values
    return column
  }

  static unpack(packed: Uint8Array): Column {
    const column = new Column()
    column.#packed = packed
    return column
  }

  /** Shorter than the table, if tests were added since. Those read as 0. */
  get values(): Uint8Array {
    this.#values ??= this.#packed ? inflateSync(this.#packed) : new Uint8Array()
    return this.#values
  }

  get packed(): Uint8Array {
    // Outcomes are long runs of one value and durations are noise: neither gains from a search for repeats.
    this.#packed ??= deflateSync(this.values, { strategy: constants.Z_RLE })
    return this.#packed
  }

  equals(values: Uint8Array): boolean {
    const own = this.values
    return own.length === values.length && own.every((value, index) => value === values[index])
  }
}
