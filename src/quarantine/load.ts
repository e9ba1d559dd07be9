import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { isAbsolute, posix, resolve } from 'node:path'
import type { Entry } from '../model/decision.ts'
import { decoderFor } from '../model/decoding.ts'
import { blocker, messageOf, type Problem, warning } from '../model/problem.ts'
import type { Redactor } from '../redact/redactor.ts'
import { isListUrl, type Lists, type Quarantine, quarantineOf } from './list.ts'
import { BadQuarantineFile, parseLists } from './parse.ts'

export const DEFAULT_QUARANTINE = '.github/quarantine.yml'
const DEFAULT_SPELLINGS = [DEFAULT_QUARANTINE, '.github/quarantine.yaml']
const LARGEST_BYTES = 5 * 2 ** 20
const FETCH_DEADLINE_MS = 10_000
const NO_ENTRIES: Lists = { quarantined: [], never: [], dismissed: [] }

/** Gets a URL with no credentials. The action's goes through the runner's proxy. */
export type Download = (
  url: string,
  signal: AbortSignal,
) => Promise<{ status: number; body: AsyncIterable<Uint8Array> }>

export interface QuarantineOptions {
  checkout: {
    root: string
    contains(realPath: string): boolean
    /** A sparse checkout has left this tracked file out. */
    leavesOut(file: string): boolean
    readFromGit(file: string): Uint8Array | undefined
  }
  download: Download
  /** Entries are redacted as test names are, so that they still match. */
  redactor: Redactor
}

export interface LoadedQuarantine {
  quarantine: Quarantine
  problems: Problem[]
}

const tooLarge = () => new BadQuarantineFile(1, "the file is larger than 5 MB, which is Gate's limit")

async function fetchBytes(url: string, download: Download): Promise<Uint8Array> {
  const { status, body } = await download(url, AbortSignal.timeout(FETCH_DEADLINE_MS))
  if (status !== 200) throw new Error(`HTTP ${status}`)
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of body) {
    size += chunk.length
    if (size > LARGEST_BYTES) throw tooLarge()
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

function bytesInGit(file: string, checkout: QuarantineOptions['checkout']): Uint8Array {
  if (!checkout.leavesOut(file)) throw new Error("there is no such file. The path starts at the repository's root")
  const bytes = checkout.readFromGit(file)
  if (!bytes) throw new Error('the sparse checkout leaves it out, and git cannot fetch it. Add it to sparse-checkout')
  if (bytes.length > LARGEST_BYTES) throw tooLarge()
  return bytes
}

function readBytes(source: string, { checkout }: QuarantineOptions): Uint8Array {
  const path = resolve(checkout.root, source)
  if (!existsSync(path)) return bytesInGit(posix.normalize(source), checkout)
  const isInRepository = !isAbsolute(source) && !source.startsWith('..')
  if (isInRepository && !checkout.contains(realpathSync.native(path)))
    throw new Error('it is a link out of the repository')
  if (statSync(path).size > LARGEST_BYTES) throw tooLarge()
  return readFileSync(path)
}

function cleaned({ quarantined, never, dismissed }: Lists, { redactor }: QuarantineOptions): Lists {
  const cleanEntry = (entry: Entry): Entry => {
    const { classname, name, meta } = entry
    return {
      ...entry,
      classname: classname && redactor.cleanName(classname),
      name: redactor.cleanName(name),
      meta: meta && redactor.clean(meta),
    }
  }
  return {
    quarantined: quarantined.map(cleanEntry),
    never: never.map(cleanEntry),
    dismissed: dismissed.map(({ commit, reason }) => ({ commit, reason: reason && redactor.clean(reason) })),
  }
}

async function loadFrom(source: string, options: QuarantineOptions): Promise<LoadedQuarantine> {
  const isUrl = isListUrl(source)
  // A signed URL keeps its secret in the query.
  const label = options.redactor.cleanName(isUrl ? source.replace(/[?#].*/s, '') : source)
  try {
    const bytes = isUrl ? await fetchBytes(source, options.download) : readBytes(source, options)
    const text = decoderFor(bytes).decode(bytes).replace(/\r\n?/g, '\n')
    return { quarantine: quarantineOf(label, cleaned(parseLists(text), options)), problems: [] }
  } catch (error) {
    const cause = options.redactor.clean(messageOf(error)).slice(0, 500)
    let problem = blocker('quarantine-file', `Cannot read the quarantine file ${label}: ${cause}.`)
    if (error instanceof BadQuarantineFile) {
      problem = blocker('quarantine-file', `${label}, line ${error.line}: ${cause}.`)
      if (!isUrl && !isAbsolute(source)) problem.place = { file: source.replace(/^\.\//, ''), line: error.line }
    } else if (isUrl) {
      problem = warning(
        'quarantine-file',
        `Cannot fetch the quarantine list ${label} (${cause}), so nothing is forgiven.`,
      )
    }
    return { quarantine: quarantineOf(label, undefined), problems: [problem] }
  }
}

/**
 * Reads the list, and gives a way to ask for it. A default file that is not on disk may only have been left out by a
 * sparse checkout. Asking git takes time, so that waits until the list is known to matter.
 */
export async function openQuarantine(
  given: string,
  options: QuarantineOptions,
): Promise<(matters: boolean) => Promise<LoadedQuarantine>> {
  const { checkout } = options
  const isDefault = given === DEFAULT_QUARANTINE
  const source = isDefault ? DEFAULT_SPELLINGS.find((file) => existsSync(resolve(checkout.root, file))) : given
  let loaded = source ? await loadFrom(source, options) : undefined
  return async (matters) => {
    const leftOut = !loaded && isDefault && matters && DEFAULT_SPELLINGS.find((file) => checkout.leavesOut(file))
    if (leftOut) loaded = await loadFrom(leftOut, options)
    return loaded ?? { quarantine: quarantineOf(given || DEFAULT_QUARANTINE, NO_ENTRIES), problems: [] }
  }
}
