import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parentPort } from 'node:worker_threads'
import { isFeatureAvailable, restoreCache, saveCache } from '@actions/cache'
import { messageOf } from '../model/problem.ts'

export type CacheRequest = { deadline: number } & (
  | { kind: 'restore'; keys: string[] }
  | { kind: 'save'; key: string; bytes: Uint8Array }
)

export type CacheReply =
  | { kind: 'hit'; key: string; bytes: Uint8Array }
  | { kind: 'miss' | 'saved' | 'taken' | 'read-only' }
  | { kind: 'fault'; cause: string }

/** The path is hashed into each entry's version, so it must be relative and must never change. */
const FILE = 'gate-history'
const folder = process.env.GITHUB_WORKSPACE ?? ''
const path = join(folder, FILE)
// The library resolves paths from the working directory, which a thread cannot change.
process.cwd = () => folder

// The library returns the same for a miss and an outage, and for a conflict and an outage. Only its prints differ.
let printed = ''
process.stdout.write = (text: string | Uint8Array) => {
  printed += text
  return true
}

/** Signed URLs are credentials. */
const withoutUrls = (text: string): string =>
  text
    .replace(/https?:\/\/\S+/g, 'the cache service')
    .slice(0, 300)
    .replace(/\.$/, '')
const complaint = (): string | undefined =>
  /^::(?:warning|error)::(?!You've hit)(?:Failed to \w+: )?(.*)/m.exec(printed)?.[1]
const fault = (cause: string): CacheReply => ({ kind: 'fault', cause: withoutUrls(cause) })

async function restore([first = '', ...others]: string[]): Promise<CacheReply> {
  rmSync(path, { force: true })
  const key = await restoreCache([FILE], first, others)
  if (key) return { kind: 'hit', key, bytes: existsSync(path) ? readFileSync(path) : new Uint8Array() }
  const cause = complaint()
  if (!cause) return { kind: 'miss' }
  const found = /^Cache hit for[^:]*: (\S+)|"cacheKey":"([^"]+)"/m.exec(printed)
  const isDamaged = /tar(?:\.exe)?"?'? failed with exit code|responded with 404/i.test(cause)
  return found && isDamaged ? { kind: 'hit', key: found[1] ?? found[2] ?? '', bytes: new Uint8Array() } : fault(cause)
}

async function save(key: string, bytes: Uint8Array): Promise<CacheReply> {
  writeFileSync(path, bytes)
  const id = await saveCache([FILE], key)
  if (/^Cache save skipped|cache write denied:/m.test(printed)) return { kind: 'read-only' }
  if (
    /^(?:::debug::Failed to reserve|Failed to save: Unable to reserve).*(?:\(409\)|already exists|was not ok)/im.test(
      printed,
    )
  )
    return { kind: 'taken' }
  // Version 1 of the service returns an id even when the upload failed.
  const cause = complaint()
  if (id !== -1 && !cause) return { kind: 'saved' }
  return fault(
    cause ??
      /^(?:::debug::Failed to reserve cache|Failed to save): (.*)/m.exec(printed)?.[1] ??
      'the cache service refused it',
  )
}

async function serve(request: CacheRequest): Promise<CacheReply> {
  printed = ''
  if (!isFeatureAvailable()) return fault('this runner has no cache service (history-dir keeps it in a folder)')
  return request.kind === 'restore' ? restore(request.keys) : save(request.key, request.bytes)
}

// The deadline is kept here, since the main thread may be busy reading reports when it passes.
parentPort?.on('message', async (request: CacheRequest) => {
  let timer: NodeJS.Timeout | undefined
  const timeout = new Promise<CacheReply>((resolve) => {
    const giveUp = () =>
      resolve(
        fault(/failed with error: (.*?)\. Retrying/.exec(printed)?.[1] ?? 'the cache service did not answer in time'),
      )
    timer = setTimeout(giveUp, request.deadline - Date.now())
  })
  const reply = await Promise.race([serve(request).catch((error) => fault(messageOf(error))), timeout])
  clearTimeout(timer)
  parentPort?.postMessage(reply)
})
