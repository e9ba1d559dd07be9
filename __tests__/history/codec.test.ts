import { crc32 } from 'node:zlib'
import * as fc from 'fast-check'
import { bucketOf, fromStored, msOf, toStored } from '../../src/history/codes.ts'
import { decode, encode, FORMAT_VERSION } from '../../src/history/file.ts'
import { emptyHistory } from '../../src/history/history.ts'
import { merge } from '../../src/history/merge.ts'
import { withRun } from '../../src/history/record.ts'
import { contentOf, newRun, START } from '../support/history.ts'
import { FUZZ_MS, runsOf } from '../support/tools.ts'

const TIMEOUT_MS = FUZZ_MS + 120_000
const name = fc.oneof(fc.constantFrom('a', 'b', 'c', ''), fc.string({ unit: 'grapheme' }))
const result = fc.tuple(
  fc.constantFrom('passed', 'failed', 'skipped', 'recovered', 'crashed', 'not-run'),
  fc.option(fc.nat(10_000_000), { nil: undefined }),
)
const runs = fc
  .array(fc.dictionary(name, result), { maxLength: 8 })
  .map((all) => all.map((results, index) => newRun(String(index), START + index, results)))
const historyOf = (some) => some.reduce(withRun, emptyHistory())

test(
  'a history comes back from its bytes as it was',
  () => {
    const property = fc.property(runs.map(historyOf), (history) => {
      const opened = decode(encode(history)).history
      expect([contentOf(opened), opened.tests.data]).toEqual([contentOf(history), history.tests.data])
    })
    fc.assert(property, runsOf(300))
  },
  TIMEOUT_MS,
)

test(
  'any change to the bytes is noticed',
  () => {
    const property = fc.property(
      runs.map(historyOf),
      fc.nat(),
      fc.integer({ min: 0, max: 255 }),
      (history, place, flip) => {
        const bytes = encode(history)
        bytes[place % bytes.length] ^= flip
        expect(decode(flip ? bytes : bytes.subarray(0, place % bytes.length))).toEqual({ kind: 'damaged' })
      },
    )
    fc.assert(property, runsOf(500))
  },
  TIMEOUT_MS,
)

test(
  'damage under a right checksum never throws from decode',
  () => {
    const property = fc.property(runs.map(historyOf), fc.nat(), fc.nat(255), (history, place, value) => {
      const bytes = encode(history)
      bytes[12 + (place % (bytes.length - 12))] = value
      bytes.writeUInt32LE(crc32(bytes.subarray(8)), 4)
      expect(['damaged', 'history']).toContain(decode(bytes).kind)
    })
    fc.assert(property, runsOf(300))
  },
  TIMEOUT_MS,
)

test(
  'merging overlapping parts of a history, in either order, gives the whole',
  () => {
    const property = fc.property(runs, fc.array(fc.nat(2), { minLength: 8 }), (all, sides) => {
      const [left, right] = [0, 1].map((side) => historyOf(all.filter((_, index) => sides[index] !== side)))
      expect(contentOf(merge(left, right))).toEqual(contentOf(historyOf(all)))
      expect(contentOf(merge(right, left))).toEqual(contentOf(historyOf(all)))
    })
    fc.assert(property, runsOf(300))
  },
  TIMEOUT_MS,
)

test('every duration up to 90 minutes is kept within 3%', () => {
  for (let ms = 1; ms < 5_400_000; ms = Math.ceil(ms * 1.003))
    expect(Math.abs(msOf(bucketOf(ms)) / ms - 1)).toBeLessThan(0.03)
})

test('every bucket survives being stored against any reference', () => {
  const buckets = Array.from({ length: 256 }, (_, bucket) => bucket)
  for (const reference of buckets.slice(1))
    expect(buckets.map((bucket) => fromStored(toStored(bucket, reference), reference))).toEqual(buckets)
})

test('a newer format is told from damage', () => {
  const bytes = encode(emptyHistory())
  bytes.writeUInt32LE(FORMAT_VERSION + 1, 8)
  bytes.writeUInt32LE(crc32(bytes.subarray(8)), 4)
  expect(decode(bytes)).toEqual({ kind: 'newer', version: FORMAT_VERSION + 1 })
})
