import * as v from 'valibot'
import { isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml'
import { messageOf } from '../model/problem.ts'
import { readingsOfDate } from './dates.ts'
import { type Entry, type Lists, matchesEverything } from './list.ts'

export class BadQuarantineFile extends Error {
  readonly line: number

  constructor(line: number, message: string) {
    super(message)
    this.line = line
  }
}

// The failsafe schema reads every value as text, so that a commit or a name of digits stays as it was typed.
const BLANK = /^(?:~|null|Null|NULL|)$/
const unlessBlank = (value: unknown) =>
  value == null || (typeof value === 'string' && BLANK.test(value.trim())) ? undefined : value
const blankable = <S extends v.GenericSchema>(schema: S) =>
  v.optional(v.pipe(v.unknown(), v.transform(unlessBlank), v.optional(schema)))

const text = v.pipe(
  v.string('must be text. Put it in quotes'),
  v.trim(),
  v.check(
    (typed) => !/^[“‘„].*[”’“]$/s.test(typed),
    'is in curly quotes, which YAML takes as part of the text. Use straight ones',
  ),
)

const date = v.pipe(
  text,
  v.check(
    (typed) => readingsOfDate(typed).length === 1,
    ({ input }) => {
      const readings = readingsOfDate(input)
      return `is "${input}", which ${readings.length > 0 ? `could be ${readings.join(' or ')}` : 'is no date'}. Write YYYY-MM-DD`
    },
  ),
  v.transform((typed) => readingsOfDate(typed)[0]),
)

function mapping<E extends v.ObjectEntries>(entries: E) {
  const keys = Object.keys(entries).join(', ')
  return v.pipe(
    v.custom<object>(
      (value) => typeof value === 'object' && !Array.isArray(value),
      `must be a mapping with the keys ${keys}`,
    ),
    v.strictObject(entries, (issue) =>
      issue.expected === 'never' ? `is not a known key. The keys here are ${keys}` : 'is missing',
    ),
  )
}

const listOf = <S extends v.GenericSchema>(item: S) =>
  blankable(v.array(item, 'must be a list, each item starting with "- "'))
const required = v.pipe(text, v.nonEmpty('is blank'))
const common = {
  classname: blankable(text),
  start_date: blankable(date),
  end_date: blankable(date),
  meta: v.optional(v.unknown()),
}

const FILE = mapping({
  quarantine_tests: listOf(mapping({ name: required, ...common })),
  never_quarantine: listOf(mapping({ name: blankable(text), ...common })),
  dismissed_regressions: listOf(
    mapping({
      commit: v.pipe(
        text,
        v.regex(/^[0-9a-f]{4,64}$/i, 'must be at least 4 characters of a commit id'),
        v.toLowerCase(),
      ),
      reason: blankable(text),
    }),
  ),
})

type Fields = NonNullable<v.InferOutput<typeof FILE>['never_quarantine']>[number]

function toEntry({ classname, name = '*', start_date: start, end_date: end, meta }: Fields, line: number): Entry {
  if (start && end && start > end)
    throw new BadQuarantineFile(line, `this entry ends (${end}) before it starts (${start})`)
  const shown = unlessBlank(meta)
  return {
    classname,
    name,
    start,
    end,
    line,
    meta: typeof shown === 'object' ? JSON.stringify(shown) : shown?.toString(),
  }
}

/** Throws `BadQuarantineFile`. */
export function parseLists(source: string): Lists {
  const lines = new LineCounter()
  const document = parseDocument(source, { schema: 'failsafe', merge: true, lineCounter: lines, prettyErrors: false })
  const [error] = document.errors
  if (error) {
    const hint = source.includes('\u00a0') ? '. The file has no-break spaces, which YAML does not take for spaces' : ''
    throw new BadQuarantineFile(lines.linePos(error.pos[0]).line, `bad YAML: ${error.message}${hint}`)
  }

  const lineOf = (path: unknown[]): number => {
    const parent = document.getIn(path.slice(0, -1), true)
    const key = isMap(parent) && parent.items.find((pair) => isScalar(pair.key) && pair.key.value === path.at(-1))?.key
    const node = key || document.getIn(path, true)
    if (isNode(node) && node.range) return lines.linePos(node.range[0]).line
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1
  }

  let value: unknown
  try {
    value = unlessBlank(document.toJS()) ?? {}
  } catch (cause) {
    throw new BadQuarantineFile(1, `bad YAML: ${messageOf(cause)}. A value that starts with * needs quotes`)
  }
  const parsed = v.safeParse(FILE, value, { abortEarly: true })
  if (!parsed.success) {
    const [{ path, message }] = parsed.issues
    const keys = path?.map(({ key }) => key) ?? []
    const subject = typeof keys.at(-1) === 'string' ? `"${keys.at(-1)}"` : keys.length > 0 ? 'this entry' : 'the file'
    throw new BadQuarantineFile(lineOf(keys), `${subject} ${message}`)
  }

  const entriesOf = (key: 'quarantine_tests' | 'never_quarantine') =>
    (parsed.output[key] ?? []).map((fields, index) => toEntry(fields, lineOf([key, index])))
  const quarantined = entriesOf('quarantine_tests')
  const blanket = quarantined.find(matchesEverything)
  if (blanket)
    throw new BadQuarantineFile(blanket.line, 'this entry matches every test. To block on nothing, use report-only')
  return { quarantined, never: entriesOf('never_quarantine'), dismissed: parsed.output.dismissed_regressions ?? [] }
}
