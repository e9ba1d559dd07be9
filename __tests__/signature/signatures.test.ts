import { headlineOf, meaningfulLines } from '../../src/signature/lines.ts'
import { masked } from '../../src/signature/masks.ts'
import { testdata } from '../support/files.ts'
import { Repository } from '../support/repository.ts'

describe.each([
  ['go', 'json'],
  ['pytest', 'xml'],
  ['jest', 'xml'],
  ['junit5', 'xml'],
])('real flakes of %s', (runner, extension) => {
  const signatures = async (recording) => {
    const repository = new Repository()
    await repository.judgeFolder(
      testdata('flakes', runner),
      { report: `reports/${recording}.${extension}` },
      { records: true },
    )
    const { runs, tests } = repository.store.history
    return Object.fromEntries(
      runs[0].notes.map((note) => [
        tests
          .nameOf(note.test)
          .name.replace(/^test_?/i, '')
          .toLowerCase(),
        note.signatures.map((signature) => signature.masked),
      ]),
    )
  }

  test.each(['timeout', 'race', 'port', 'order'])(
    '%s matches itself, and not another failure of the same test',
    async (kind) => {
      const [first, second, different] = (await Promise.all(['first', 'second', 'different'].map(signatures))).map(
        (found) => found[kind],
      )
      expect([first.length, different.length]).toEqual([1, 1])
      expect(second).toEqual(first)
      expect(different).not.toEqual(first)
    },
  )
})

const wayOf = (message) => masked(headlineOf(meaningfulLines(message, 'test_total')))

test.each([
  ['took 0.9999999 s', 'took 12.5 s'],
  ['at 2026-01-31T12:00:01Z', 'at 2027-03-01T09:10:11.5Z'],
  ['<Cart at 0x7f77>', '<Cart at 0x55e0a1>'],
  ['job 5b11adaa0185 failed', 'job e5aa7c8e3d18 failed'],
  ['C:\\Users\\x\\Temp\\a1\\f is locked', 'C:\\Users\\x\\Temp\\zq\\f is locked'],
  ["assert 'a' in 'job-f58...ab1-212'", "assert 'a' in 'job-943...77c-213'"],
  [
    "thread 't' (7013) panicked at src/lib.rs:24:9:\ncache is cold",
    "thread 't' (812) panicked at src/lib.rs:30:9:\ncache is cold",
  ],
])('%j and %j are one way of failing', (one, other) => expect(wayOf(one)).toBe(wayOf(other)))

test.each([
  ['got 503', 'got 404'],
  [
    'expect(received).toBe(expected)\n\nExpected: 1\nReceived: 0',
    'expect(received).toBe(expected)\n\nExpected: 1\nReceived: undefined',
  ],
  ['expected: 900\n     got: 899', 'expected: 900\n     got: nil'],
  [
    '\tError Trace:\t/w/a_test.go:9\n\tError:\tNot equal:\n\tactual: 1',
    '\tError Trace:\t/w/a_test.go:9\n\tError:\tNot equal:\n\tactual: 2',
  ],
  ['Shop\\CartTest::test_total\nno stock', 'Shop\\CartTest::test_total\nno price'],
])('%j and %j are two', (one, other) => expect(wayOf(one)).not.toBe(wayOf(other)))
