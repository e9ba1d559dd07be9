import { crc32 } from 'node:zlib'
import { pack, unpack } from './codec.ts'
import type { History } from './history.ts'
import { fromVersion1 } from './version-1.ts'

export const FORMAT_VERSION = 2

// This envelope is the same in every version: "GATE", a CRC-32 of the rest, the version, the body.
const MAGIC = 'GATE'
const CHECKSUM_AT = 4
const VERSION_AT = 8
const BODY_AT = 12

export type Opened = { kind: 'history'; history: History } | { kind: 'newer'; version: number } | { kind: 'damaged' }

export function encode(history: History): Buffer {
  const bytes = Buffer.concat([Buffer.from(MAGIC.padEnd(BODY_AT, '\0')), pack(history)])
  bytes.writeUInt32LE(FORMAT_VERSION, VERSION_AT)
  bytes.writeUInt32LE(crc32(bytes.subarray(VERSION_AT)), CHECKSUM_AT)
  return bytes
}

export function decode(stored: Uint8Array): Opened {
  const bytes = Buffer.from(stored.buffer, stored.byteOffset, stored.byteLength)
  try {
    const isIntact = bytes.readUInt32LE(CHECKSUM_AT) === crc32(bytes.subarray(VERSION_AT))
    if (!isIntact || bytes.toString('latin1', 0, CHECKSUM_AT) !== MAGIC) return { kind: 'damaged' }
    const version = bytes.readUInt32LE(VERSION_AT)
    if (version > FORMAT_VERSION) return { kind: 'newer', version }
    const history = unpack(bytes.subarray(BODY_AT))
    return { kind: 'history', history: version === 1 ? fromVersion1(history) : history }
  } catch {
    return { kind: 'damaged' }
  }
}
