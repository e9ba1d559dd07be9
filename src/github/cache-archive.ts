// The build puts this in place of @actions/cache's own tar.js, so that no tar program is needed.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { parseTar, createTar as tarOf } from 'nanotar'

/** The path is hashed into each entry's version, so it must be relative and must never change. */
export const CACHED_FILE = 'gate-history'
export const NOT_AN_ARCHIVE = 'the entry is not an archive'
const LARGEST_BYTES = 2 ** 29

const cachedPath = (): string => join(process.cwd(), CACHED_FILE)

export async function createTar(archiveFolder: string): Promise<void> {
  const tar = tarOf([{ name: CACHED_FILE, data: readFileSync(cachedPath()) }])
  // A history is compressed already.
  writeFileSync(join(archiveFolder, 'cache.tgz'), gzipSync(tar, { level: 1 }))
}

function historyIn(archive: Uint8Array): Uint8Array | undefined {
  try {
    const tar = new Uint8Array(gunzipSync(archive, { maxOutputLength: LARGEST_BYTES }))
    return parseTar(tar).find(({ name, type }) => name === CACHED_FILE && type === 'file')?.data
  } catch {
    return undefined
  }
}

export async function extractTar(archivePath: string): Promise<void> {
  const history = historyIn(readFileSync(archivePath))
  if (!history) throw new Error(NOT_AN_ARCHIVE)
  writeFileSync(cachedPath(), history)
}

/** The library lists an archive only for its debug log, which nobody sees. */
export async function listTar(): Promise<void> {}
