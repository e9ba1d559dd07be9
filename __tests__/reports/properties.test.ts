import { readdirSync, readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { isFailed } from '../../src/model/test.ts'
import { Redactor } from '../../src/redact/redactor.ts'
import { findReports } from '../../src/reports/find.ts'
import { readerFor } from '../../src/reports/formats.ts'
import { Intake } from '../../src/reports/intake.ts'
import { Unreadable } from '../../src/reports/reader.ts'
import { testdata } from '../support/files.ts'
import { judged } from '../support/repository.ts'
import { FUZZ_MS, runsOf } from '../support/tools.ts'

const TIMEOUT_MS = FUZZ_MS + 120_000
const redactor = new Redactor([])
const REPORTS = readdirSync(testdata('cases')).flatMap((name) => {
  const { report } = JSON.parse(readFileSync(testdata('cases', name, 'case.json'), 'utf8'))
  const files = findReports([report], testdata('cases', name, 'workspace')).files
  return files
    .map(({ path }) => ({ name, bytes: readFileSync(path), toJSON: () => path }))
    .filter(({ bytes }) => bytes.length > 3)
})

/** Anything thrown but `Unreadable` is a crash, and fails the test. */
function read(bytes, cuts = []) {
  const intake = new Intake(redactor, 'auto')
  try {
    const reader = readerFor(bytes, 'auto', intake)
    for (const [index, start] of [0, ...cuts].entries()) reader.write(bytes.subarray(start, cuts[index]))
    reader.end()
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error
    intake.problem(error.kind, error.message)
  }
  return { tests: intake.tests, problems: intake.problems, goPackages: intake.goPackages }
}

const isRed = ({ tests, problems }) => problems.length > 0 || tests.some(isFailed)
const report = fc.constantFrom(...REPORTS)

test(
  'any split of a report into chunks gives the same result',
  () => {
    const property = fc.property(
      report,
      fc.array(fc.nat(), { minLength: 1, maxLength: 200, size: 'max' }),
      ({ bytes }, places) => {
        // The first chunk of a file always holds its byte order mark.
        const cuts = places.map((place) => 3 + (place % (bytes.length - 3))).sort((a, b) => a - b)
        expect(read(bytes, cuts)).toEqual(read(bytes))
      },
    )
    fc.assert(property, runsOf(1000))
  },
  TIMEOUT_MS,
)

test(
  'no prefix of a failing report passes',
  () => {
    // A Go stream that is cut exactly between two packages is a whole stream. Only the exit code can tell.
    const endsBetweenPackages = (prefix) =>
      /"Action":"(pass|skip)","Package":"[^"]*","Elapsed":[\d.]+\}\s*(\{[^\n]{0,8}|F[^\n]*|[^{][^\n]*)?$/.test(
        prefix.toString(),
      )
    const property = fc.property(
      fc.constantFrom(...REPORTS.filter(({ bytes }) => isRed(read(bytes)))),
      fc.nat(),
      ({ bytes }, place) => {
        const prefix = bytes.subarray(0, place % bytes.length)
        const run = read(prefix)
        expect(isRed(run) || run.tests.length === 0 || endsBetweenPackages(prefix)).toBe(true)
      },
    )
    fc.assert(property, runsOf(3000))
  },
  TIMEOUT_MS,
)

const PIECES = [
  '<testcase>',
  '</testsuite>',
  '<failure/>',
  '<![CDATA[',
  '&#0;',
  '\n',
  '\r',
  '    ',
  'not ok',
  '1..0',
  '  ---\n',
  '{',
  '}',
  '[',
  'null',
  '"',
  '__proto__',
  ':1',
  '/',
  '\\',
  '\ud83d',
  '"Action":"run"',
  'panic: ',
]
const edit = fc.record({
  at: fc.nat(),
  remove: fc.nat(80),
  insert: fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'binary' }), fc.record({ copy: fc.nat() })),
})
const mutated = fc.tuple(report, fc.array(edit, { minLength: 1, maxLength: 6 })).map(([{ bytes }, edits]) =>
  edits.reduce((current, { at, remove, insert }) => {
    const place = at % (current.length + 1)
    const added =
      typeof insert === 'string' ? Buffer.from(insert) : bytes.subarray(insert.copy % bytes.length).subarray(0, 200)
    return Buffer.concat([current.subarray(0, place), added, current.subarray(place + remove)])
  }, bytes),
)

test(
  'no input crashes a reader',
  () => {
    const property = fc.property(
      fc.oneof({ arbitrary: mutated, weight: 9 }, { arbitrary: fc.uint8Array(), weight: 1 }),
      (bytes) => {
        expect(read(bytes).tests.every(({ suite, name }) => typeof suite === 'string' && !name.includes('\0'))).toBe(
          true,
        )
      },
    )
    fc.assert(property, runsOf(3000))
  },
  TIMEOUT_MS,
)

test(
  'a damaged report gets through the whole pipeline, and passes only with no failure in it',
  async () => {
    const property = fc.asyncProperty(mutated, async (bytes) => {
      const { verdict, counts } = await judged(bytes)
      expect(verdict === 'fail' || counts.failed + counts.crashed === 0).toBe(true)
    })
    await fc.assert(property, runsOf(150))
  },
  TIMEOUT_MS,
)
