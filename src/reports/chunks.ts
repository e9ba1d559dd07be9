import { closeSync, openSync, readSync } from 'node:fs'
import { BYTES_TO_RECOGNISE } from './formats.ts'
import type { Reader } from './reader.ts'

const CHUNK_BYTES = 65_536
const buffer = Buffer.allocUnsafe(BYTES_TO_RECOGNISE)

/** Each chunk is valid until the next is asked for. The first is long enough to tell the format by. */
export function* chunksOf(path: string): Generator<Uint8Array> {
  const file = openSync(path, 'r')
  try {
    let filled = 0
    for (let read = -1; read !== 0 && filled < buffer.length; filled += read) {
      read = readSync(file, buffer, filled, buffer.length - filled, null)
    }
    for (; filled > 0; filled = readSync(file, buffer, 0, CHUNK_BYTES, null)) yield buffer.subarray(0, filled)
  } finally {
    closeSync(file)
  }
}

/** Holds back the first chunks of a stream, until they are long enough to tell the format by. */
export function withWholeStart(reader: Reader): Reader {
  let start: Uint8Array[] | undefined = []
  let length = 0
  const release = () => {
    if (start) reader.write(Buffer.concat(start))
    start = undefined
  }
  return {
    write(bytes) {
      if (!start) return reader.write(bytes)
      start.push(bytes)
      length += bytes.length
      if (length >= BYTES_TO_RECOGNISE) release()
    },
    end() {
      release()
      reader.end()
    },
  }
}
