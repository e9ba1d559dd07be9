import type { YAMLException } from 'js-yaml'
import * as v from 'valibot'
import type { Entry } from '../model/decision.ts'
import { messageOf } from '../model/problem.ts'
import { readingsOfDate } from './dates.ts'
import { type Lists, matchesEverything } from './list.ts'
import { readYaml, type Yaml } from './yaml.ts'

export class BadQuarantineFile extends Error {
  readonly line: number

  constructor(line: number, message: string) {
    super(message)
    this.line = line
  }
}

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

/** Only its own texts, since aliases can nest without bound. */
function shown(meta: unknown): string | undefined {
  if (typeof meta !== 'object' || meta === null) return meta?.toString()
  const texts = Object.entries(meta).filter(([, value]) => typeof value === 'string')
  return texts.map(([key, value]) => (Array.isArray(meta) ? value : `${key}: ${value}`)).join(', ')
}

function toEntry({ classname, name = '*', start_date: start, end_date: end, meta }: Fields, line: number): Entry {
  if (start && end && start > end)
    throw new BadQuarantineFile(line, `this entry ends (${end}) before it starts (${start})`)
  return { classname, name, start, end, line, meta: shown(unlessBlank(meta)) }
}

function yamlOf(source: string): Yaml {
  try {
    return readYaml(source)
  } catch (error) {
    const { reason = messageOf(error), mark } = error as Partial<YAMLException>
    let hint = /alias/.test(reason) ? '. A value that starts with * needs quotes' : ''
    if (source.includes('\u00a0')) hint = '. The file has no-break spaces, which YAML does not take for spaces'
    throw new BadQuarantineFile((mark?.line ?? 0) + 1, `bad YAML: ${reason}${hint}`)
  }
}

/** Throws `BadQuarantineFile`. */
export function parseLists(source: string): Lists {
  const { documents, lineOf } = yamlOf(source)
  const [value = {}, ...others] = documents.filter(unlessBlank)
  if (others.length > 0)
    throw new BadQuarantineFile(1, 'the file has several YAML documents. Remove the "---" between them')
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
