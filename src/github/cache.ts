import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { isFeatureAvailable, restoreCache, saveCache } from '@actions/cache'

/** The path is hashed into each entry's version, so it must be relative and must never change. */
const FILE = 'gate-history'

const COMPLAINT = /^::(?:warning|error)::(?!You've hit)(?:Failed to \w+: )?(.*)/m
const FOUND_KEY = /^Cache hit for[^:]*: (\S+)|"cacheKey":"([^"]+)"/m
const DAMAGE = /tar(?:\.exe)?"?'? failed with exit code|responded with 404/i
const READ_ONLY = /^Cache save skipped|cache write denied:/m
const REFUSAL = /^(?:::debug::Failed to reserve cache|Failed to save): (.*)/m
const CONFLICT = /\(409\)|already exists|was not ok/i
const RETRIED = /failed with error: (.*?)\. Retrying/

/** The library returns the same for a miss as for an outage, and for a conflict too. Only what it prints differs. */
let printed = ''
let path: string | undefined
let isStuck = false

/** The library works in the workspace and the working directory, and prints. This thread has its own of all three. */
function takeOverThread(): string {
  const folder = mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), 'gate-cache-'))
  process.env.GITHUB_WORKSPACE = folder
  process.env.RUNNER_DEBUG = ''
  process.cwd = () => folder
  process.stdout.write = (text: string | Uint8Array) => {
    printed += text
    return true
  }
  return join(folder, FILE)
}

/** Signed URLs are credentials. */
const fault = (cause: string): Error =>
  new Error(
    cause
      .replace(/https?:\/\/\S+/g, 'the cache service')
      .slice(0, 300)
      .replace(/\.$/, ''),
  )

/** The deadline is kept in this thread, since the main one may be busy reading reports when it passes. */
async function until<T>(deadline: number, work: (file: string) => Promise<T>): Promise<T> {
  if (!isFeatureAvailable()) throw fault('this runner has no cache service (history-dir keeps it in a folder)')
  if (isStuck) throw fault('the cache service has not answered an earlier request')
  path ??= takeOverThread()
  printed = ''
  let timer: NodeJS.Timeout | undefined
  const timeout = new Promise<never>((_, reject) => {
    const giveUp = () => {
      isStuck = true
      reject(fault(RETRIED.exec(printed)?.[1] ?? 'the cache service did not answer in time'))
    }
    timer = setTimeout(giveUp, Math.max(0, deadline - Date.now()))
  })
  return Promise.race([work(path), timeout]).finally(() => clearTimeout(timer))
}

/** Undefined only for a confirmed miss. An entry that cannot be unpacked has no bytes. */
export const restore = ([first = '', ...others]: string[], deadline: number) =>
  until<{ key: string; bytes: Uint8Array } | undefined>(deadline, async (file) => {
    rmSync(file, { force: true })
    const key = await restoreCache([FILE], first, others)
    if (key) return { key, bytes: existsSync(file) ? readFileSync(file) : new Uint8Array() }
    const complaint = COMPLAINT.exec(printed)?.[1]
    if (complaint === undefined) return undefined
    const found = FOUND_KEY.exec(printed)
    if (!found || !DAMAGE.test(complaint)) throw fault(complaint)
    return { key: found[1] ?? found[2] ?? '', bytes: new Uint8Array() }
  })

export const save = (key: string, bytes: Uint8Array, deadline: number) =>
  until<'saved' | 'taken' | 'read-only'>(deadline, async (file) => {
    writeFileSync(file, bytes)
    const id = await saveCache([FILE], key)
    if (READ_ONLY.test(printed)) return 'read-only'
    const refusal = REFUSAL.exec(printed)?.[1]
    if (refusal && CONFLICT.test(refusal)) return 'taken'
    // Version 1 of the service returns an id even when the upload failed.
    const complaint = COMPLAINT.exec(printed)?.[1]
    if (id !== -1 && complaint === undefined) return 'saved'
    throw fault(complaint ?? refusal ?? 'the cache service refused it')
  })
