import { decoderFor } from '../model/decoding.ts'
import { ctrfReader } from './formats/ctrf.ts'
import { Junit } from './formats/junit.ts'
import { Nunit } from './formats/nunit.ts'
import { sphereReader } from './formats/sphere.ts'
import { tapReader } from './formats/tap.ts'
import { Trx } from './formats/trx.ts'
import { Xunit } from './formats/xunit.ts'
import { goReader, PLAIN_BUILD_FAILURE } from './go/stream.ts'
import type { Intake } from './intake.ts'
import { type Reader, Unreadable } from './reader.ts'
import { type Dialect, xmlReader } from './xml.ts'

type Format =
  | { roots: string[]; Dialect: new (intake: Intake) => Dialect }
  | { looksLike: RegExp; reader: (intake: Intake) => Reader }

/** XML formats go by their root element. Of the others, the first that the start of the report looks like wins. */
const FORMATS = {
  junit: { roots: ['testsuites', 'testsuite'], Dialect: Junit },
  trx: { roots: ['TestRun'], Dialect: Trx },
  nunit: { roots: ['test-run', 'test-results'], Dialect: Nunit },
  xunit: { roots: ['assemblies', 'assembly'], Dialect: Xunit },
  gotest: {
    looksLike: new RegExp(`^ *\\{ ?"(?:Time|Action|ImportPath|Package)":|${PLAIN_BUILD_FAILURE.source}`, 'm'),
    reader: goReader,
  },
  sphere: { looksLike: /^\[\s*(?:[{\]"[]|$)/, reader: sphereReader },
  ctrf: { looksLike: /^\{\s*(?:["}]|$)/, reader: ctrfReader },
  tap: { looksLike: /^(?:TAP version \d|1\.\.\d|(?:not )?ok(?:$|\s(?! *\t))|Bail out!)/m, reader: tapReader },
} satisfies Record<string, Format>

export type FormatName = keyof typeof FORMATS
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[]

/** How much of a report `readerFor` needs, since npm and `go mod` may print a great deal before it starts. */
export const BYTES_TO_RECOGNISE = 262_144
const PLAIN_GO_OUTPUT = /^(?:ok {2}\t|FAIL\t|=== RUN )/m

function dialectFor(root: string, candidates: Format[], intake: Intake): Dialect {
  for (const format of candidates)
    if ('roots' in format && format.roots.includes(root)) return new format.Dialect(intake)
  throw new Unreadable('foreign', `has the root element <${root.slice(0, 40)}>`)
}

/** The reader for a report that starts with these bytes. */
export function readerFor(start: Uint8Array, wanted: FormatName | 'auto', intake: Intake): Reader {
  const candidates: Format[] = wanted === 'auto' ? Object.values(FORMATS) : [FORMATS[wanted]]
  const xml = () => xmlReader((root) => dialectFor(root, candidates, intake))
  const textOf = (length: number) => decoderFor(start).decode(start.subarray(0, length)).trimStart()
  if (textOf(1024).startsWith('<')) return xml()

  const text = textOf(BYTES_TO_RECOGNISE)
  if (!text) throw new Unreadable('empty-report', 'is empty. The test runner may have died before writing to it')
  for (const format of candidates) if ('reader' in format && format.looksLike.test(text)) return format.reader(intake)

  let hint = ''
  if (PLAIN_GO_OUTPUT.test(text)) hint = '. It looks like the output of `go test` without -json'
  if (text.includes('\0')) hint = '. It is binary, or UTF-16 with no byte order mark'
  const expected =
    wanted === 'auto' ? `any format that Gate reads (${FORMAT_NAMES.join(', ')})` : `the format ${wanted}`
  throw new Unreadable('malformed-report', `is not in ${expected}${hint}`)
}
