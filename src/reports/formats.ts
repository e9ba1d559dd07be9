import { decoderFor } from '../model/decoding.ts'
import { DART_MARK, dartReader } from './dart/stream.ts'
import { embeddedJsonReader } from './embedded-json.ts'
import { ctrfDialect } from './formats/ctrf.ts'
import { Junit } from './formats/junit.ts'
import { MOCHA_OPENING, mochaDialect } from './formats/mocha.ts'
import { Nunit } from './formats/nunit.ts'
import { RSPEC_OPENING, rspecDialect } from './formats/rspec.ts'
import { sphereReader } from './formats/sphere.ts'
import { tapReader } from './formats/tap.ts'
import { Trx } from './formats/trx.ts'
import { Xunit } from './formats/xunit.ts'
import { goReader, PLAIN_BUILD_FAILURE } from './go/stream.ts'
import type { Intake } from './intake.ts'
import { type JsonDialect, type JsonDocument, jsonDocument, jsonReader, noTests } from './json.ts'
import { type Reader, Unreadable } from './reader.ts'
import { unreadObjects } from './unread/json.ts'
import { refuseStream } from './unread/streams.ts'
import { refuseXml } from './unread/xml.ts'
import { type Dialect, xmlReader } from './xml.ts'

type Format =
  | { roots: string[]; Dialect: new (intake: Intake) => Dialect }
  | { looksLike: RegExp; reader: (intake: Intake) => Reader }
  | { mark: RegExp; reader: (intake: Intake) => Reader }
  | { object: (intake: Intake) => JsonDialect; opening?: RegExp }

/**
 * XML formats go by their root element, and JSON objects by their keys. A `mark` or an `opening` tells a report amid
 * whatever else the tests printed. Of the others, the first that the start of the report looks like wins.
 */
const FORMATS = {
  junit: { roots: ['testsuites', 'testsuite'], Dialect: Junit },
  trx: { roots: ['TestRun'], Dialect: Trx },
  nunit: { roots: ['test-run', 'test-results', 'test-suite'], Dialect: Nunit },
  xunit: { roots: ['assemblies', 'assembly'], Dialect: Xunit },
  gotest: {
    looksLike: new RegExp(`^ *\\{ ?"(?:Time|Action|ImportPath|Package)":|${PLAIN_BUILD_FAILURE.source}`, 'm'),
    reader: goReader,
  },
  sphere: { looksLike: /^\[\s*(?:[{\]"[]|$)/, reader: sphereReader },
  ctrf: { object: ctrfDialect },
  mocha: { object: mochaDialect, opening: MOCHA_OPENING },
  rspec: { object: rspecDialect, opening: RSPEC_OPENING },
  dart: { mark: DART_MARK, reader: dartReader },
  tap: { looksLike: /^(?:TAP version \d|1\.\.\d|(?:not )?ok(?:$|\s(?! *\t))|Bail out!)/m, reader: tapReader },
} satisfies Record<string, Format>

export type FormatName = keyof typeof FORMATS
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[]

export const ANY_FORMAT = 'any format that Gate reads'
/** How much of a report `readerFor` needs, since npm and `go mod` may print a great deal before it starts. */
export const BYTES_TO_RECOGNISE = 262_144
const PLAIN_GO_OUTPUT = /^(?:ok {2}\t|FAIL\t|=== RUN )/m
const JSON_OBJECT = /^\{\s*(?:["}]|$)/
/** Such a stream is the report, even if one of its tests prints a report in another format. */
const SURELY_TAP_OR_GO = /^(?:TAP version \d|1\.\.\d|not ok\b|Bail out!|\{"Time":"[^"]*","Action":)/m
const BYTES_OF_XML_HEAD = 16_384

const formatWithRoot = (root: string) =>
  Object.values<Format>(FORMATS)
    .filter((format) => 'roots' in format)
    .find(({ roots }) => roots.includes(root))

function objectDocument(candidates: Format[], intake: Intake): JsonDocument {
  const own = candidates.flatMap((format) => ('object' in format ? [format.object(intake)] : []))
  const dialects = [unreadObjects(), ...own]
  return jsonDocument(
    dialects.map(({ handlers }) => handlers),
    () => {
      const claims = dialects.map((dialect) => dialect.end())
      if (!claims.includes(true)) throw noTests()
    },
  )
}

/** An object that follows a key, or another in a list, is only part of a document. */
function opensDocument(text: string, opening: RegExp): boolean {
  const at = text.search(opening)
  return at >= 0 && !/(?:"\s*:\s*\[?|\}\s*,)\s*$/.test(text.slice(Math.max(0, at - 200), at))
}

/** The reader for a runner's standard output, in which its report is mixed with what the tests print. */
function mixedOutputReader(text: string, candidates: Format[], intake: Intake): Reader | undefined {
  if (SURELY_TAP_OR_GO.test(text)) return undefined
  for (const format of candidates) {
    if ('mark' in format && format.mark.test(text)) return format.reader(intake)
    if ('object' in format && format.opening && opensDocument(text, format.opening))
      return embeddedJsonReader(format.opening, () => objectDocument([format], intake))
  }
  return undefined
}

function xmlReaderFor(head: () => string, candidates: Format[], intake: Intake): Reader {
  return xmlReader((root) => {
    refuseXml(root, head, intake)
    const format = formatWithRoot(root)
    if (!format) throw new Unreadable('foreign', `has the root element <${root.slice(0, 40)}>`)
    if (candidates.includes(format)) return new format.Dialect(intake)
    throw new Unreadable(
      'malformed-report',
      `is a test report with the root <${root}>, which the format input rules out`,
    )
  })
}

/** Whether text that starts with a tag may be something that a test printed, such as HTML, and not a document. */
function mayBePrinted(head: string): boolean {
  const root = /^<([\w:.-]+)/.exec(head)?.[1]
  return root !== undefined && !formatWithRoot(root)
}

/** The reader for a report that starts with these bytes. */
export function readerFor(start: Uint8Array, wanted: FormatName | 'auto', intake: Intake): Reader {
  const candidates: Format[] = wanted === 'auto' ? Object.values(FORMATS) : [FORMATS[wanted]]
  const textOf = (length: number) => decoderFor(start).decode(start.subarray(0, length)).trimStart()
  const head = textOf(1024)
  if (head.startsWith('<')) {
    const mixed = mayBePrinted(head) && mixedOutputReader(textOf(BYTES_TO_RECOGNISE), candidates, intake)
    return mixed || xmlReaderFor(() => textOf(BYTES_OF_XML_HEAD), candidates, intake)
  }

  const text = textOf(BYTES_TO_RECOGNISE)
  if (!text) throw new Unreadable('empty-report', 'is empty. The test runner may have died before writing to it')
  const mixed = mixedOutputReader(text, candidates, intake)
  if (mixed) return mixed
  refuseStream(text)
  const format = candidates.find((format) => 'looksLike' in format && format.looksLike.test(text))
  if (format && 'reader' in format) return format.reader(intake)
  if (JSON_OBJECT.test(text) && candidates.some((format) => 'object' in format))
    return jsonReader(objectDocument(candidates, intake))

  let hint = '. If it is what the tests printed, the runner died before its report, or should write that to a file'
  if (PLAIN_GO_OUTPUT.test(text)) hint = '. It looks like the output of `go test` without -json'
  if (text.includes('\0')) hint = '. It is binary, or UTF-16 with no byte order mark'
  const expected = wanted === 'auto' ? `${ANY_FORMAT} (${FORMAT_NAMES.join(', ')})` : `the format ${wanted}`
  throw new Unreadable('malformed-report', `is not in ${expected}${hint}`)
}
