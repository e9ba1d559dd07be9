import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isFeatureAvailable, restoreCache, saveCache } from '@actions/cache'
import { BlobClient } from '@azure/storage-blob'
import { CACHED_FILE, NOT_AN_ARCHIVE } from './cache-archive.ts'
import { listen, privateFolder, within } from './toolkit-thread.ts'

// The library returns the same for a miss as for an outage, and for a conflict too. Only what it prints differs.
const COMPLAINT = /^::(?:warning|error)::(?!You've hit)(?:Failed to \w+: )?(.*)/m
const FOUND_KEY = /^Cache hit for[^:]*: (\S+)|"cacheKey":"([^"]+)"/m
const DAMAGE = new RegExp(`${NOT_AN_ARCHIVE}|responded with 404`)
const READ_ONLY = /^Cache save skipped|cache write denied:/m
const REFUSAL = /^(?:::debug::Failed to reserve cache|Failed to save): (.*)/m
const CONFLICT = /\(409\)|already exists|was not ok/i
const RETRIED = /failed with error: (.*?)\. Retrying/

let queue: Promise<unknown> = Promise.resolve()
let isStuck = false

/** Signed URLs are credentials. */
const fault = (cause: string): Error =>
  new Error(
    cause
      .replace(/https?:\/\/\S+/g, 'the cache service')
      .slice(0, 300)
      .replace(/\.$/, ''),
  )

/** Calls share one file and one stdout, so each waits for the one before. None may follow a call that hangs. */
function inTurn<T>(deadline: number, work: (file: string, printed: () => string) => Promise<T>): Promise<T> {
  const turn = queue.then(() => {
    if (!isFeatureAvailable()) throw fault('this runner has no cache service (history-dir keeps it in a folder)')
    if (isStuck) throw fault('the cache service has not answered an earlier request')
    const [file, printed] = [join(privateFolder(), CACHED_FILE), listen()]
    return within(deadline, work(file, printed), () => {
      isStuck = true
      return fault(RETRIED.exec(printed())?.[1] ?? 'the cache service did not answer in time')
    })
  })
  queue = turn.catch(() => {})
  return turn
}

/** Undefined only for a miss. An entry that cannot be unpacked has no bytes. */
export const restore = ([first = '', ...others]: string[], deadline: number) =>
  inTurn<{ key: string; bytes: Uint8Array } | undefined>(deadline, async (file, printed) => {
    const key = await restoreCache([CACHED_FILE], first, others)
    if (key) return { key, bytes: readFileSync(file) }
    const complaint = COMPLAINT.exec(printed())?.[1]
    if (complaint === undefined) return undefined
    const found = FOUND_KEY.exec(printed())
    if (!found || !DAMAGE.test(complaint)) throw fault(complaint)
    return { key: found[1] ?? found[2] ?? '', bytes: new Uint8Array() }
  })

export const save = (key: string, bytes: Uint8Array, deadline: number) =>
  inTurn<'saved' | 'taken' | 'read-only'>(deadline, async (file, printed) => {
    writeFileSync(file, bytes)
    const id = await saveCache([CACHED_FILE], key)
    if (READ_ONLY.test(printed())) return 'read-only'
    const refusal = REFUSAL.exec(printed())?.[1]
    if (refusal && CONFLICT.test(refusal)) return 'taken'
    // Version 1 of the service returns an id even when the upload failed.
    const complaint = COMPLAINT.exec(printed())?.[1]
    if (id !== -1 && complaint === undefined) return 'saved'
    throw fault(complaint ?? refusal ?? 'the cache service refused it')
  })

/** Version 2 of the service takes uploads through a library that is slow to load. So it loads while reports are read. */
export const loadUploader = (): Promise<boolean> =>
  queue.then(() => Boolean(process.env.ACTIONS_CACHE_SERVICE_V2 && BlobClient))
