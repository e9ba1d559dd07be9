import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import * as v from 'valibot'
import { Misuse } from '../model/problem.ts'
import { tryToWrite, writePieces } from '../publish/files.ts'
import type { Typed } from './options.ts'
import { printAside } from './output.ts'

const PRIVATE_PREFIX = 'gate-names-'
const PRIVATE_FILE = 'names.json'

const STORED = v.object({
  argv: v.array(v.string()),
  options: v.record(v.string(), v.optional(v.string())),
  isGo: v.boolean(),
  isDriven: v.optional(v.boolean()),
  tests: v.array(
    v.object({
      suite: v.string(),
      name: v.string(),
      file: v.optional(v.string()),
      needsRerun: v.optional(v.boolean()),
    }),
  ),
  /** The name of a folder in the system's temporary one. */
  privateFolder: v.optional(v.pipe(v.string(), v.regex(new RegExp(`^${PRIVATE_PREFIX}\\w+$`)))),
})

/** A history's folder may be committed or shared. What holds a secret goes where only its owner can read it. */
const PRIVATE = v.object({ rawNames: v.array(v.nullable(v.string())), redact: v.string() })

type Stored = v.InferOutput<typeof STORED>

/** What `gate rerun` needs of the last `gate run`. */
export interface LastRun extends Omit<Stored, 'tests' | 'privateFolder'> {
  tests: (Stored['tests'][0] & { rawName?: string | undefined })[]
  /** The `--redact` values that are part of those names. */
  redact: string
}

const pathOf = (typed: Typed): string => join(resolve(typed.history ?? '.gate'), 'last-run.json')

function read<Schema extends v.GenericSchema>(path: string, schema: Schema): v.InferOutput<Schema> | undefined {
  try {
    return v.parse(schema, JSON.parse(readFileSync(path, 'utf8')))
  } catch {
    return undefined
  }
}

export function readLastRun(typed: Typed): LastRun {
  const stored = read(pathOf(typed), STORED)
  const folder = stored?.privateFolder
  const secrets = folder ? read(join(tmpdir(), folder, PRIVATE_FILE), PRIVATE) : { rawNames: [], redact: '' }
  if (!stored || !secrets)
    throw new Misuse(`There is no run to repeat in ${pathOf(typed)}. Start with: gate run -- COMMAND`)
  const tests = stored.tests.map((test, place) => ({ ...test, rawName: secrets.rawNames[place] ?? undefined }))
  return { ...stored, tests, redact: secrets.redact }
}

function keepPrivately({ tests, redact }: LastRun): string | undefined {
  const rawNames = tests.map(({ rawName }) => rawName)
  if (!rawNames.some(Boolean)) return undefined
  const folder = mkdtempSync(join(tmpdir(), PRIVATE_PREFIX))
  const used = redact.split(/\r?\n/).filter((secret) => rawNames.some((name) => name?.includes(secret.trim())))
  writeFileSync(join(folder, PRIVATE_FILE), JSON.stringify({ rawNames, redact: used.join('\n') }), { mode: 0o600 })
  return basename(folder)
}

export function keepLastRun(typed: Typed, last: LastRun): void {
  const problems = tryToWrite(`${pathOf(typed)}, which "gate rerun" needs`, () => {
    const earlier = read(pathOf(typed), STORED)?.privateFolder
    if (earlier) rmSync(join(tmpdir(), earlier), { recursive: true, force: true })
    const { argv, options, isGo, isDriven } = last
    const tests = last.tests.map(({ rawName, ...test }) => test)
    writePieces(pathOf(typed), [
      JSON.stringify({ argv, options, isGo, isDriven, tests, privateFolder: keepPrivately(last) } satisfies Stored),
    ])
  })
  for (const { message } of problems) printAside(`gate: ${message}\n`)
}
