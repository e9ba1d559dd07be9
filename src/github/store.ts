import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Backups } from '../store/backup.ts'
import { FolderShelf } from '../store/folder-shelf.ts'
import { keyOf } from '../store/key.ts'
import { ShelfStore } from '../store/shelf-store.ts'
import { type HistoryStore, noStore } from '../store/store.ts'
import { CacheShelf } from './cache-shelf.ts'
import type { Access } from './client.ts'
import type { Services } from './services.ts'

export interface Keeping {
  /** Empty for the cache. */
  historyDir: string
  backup: boolean
}

interface StoreRoute {
  services: Services
  access: Access
  defaultBranch: string
  records: boolean
}

const SECOND_STEP =
  'An earlier Gate step of this job already uses this history, so this step has none. Give it a name, or a history-key of its own.'

/** The runner empties its temporary folder between jobs, so a marker there is from an earlier step of this one. */
function isFirstInJob(key: string): boolean {
  const temp = process.env.RUNNER_TEMP
  try {
    if (temp) writeFileSync(join(temp, `gate-${key}.used`), '', { flag: 'wx' })
    return true
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EEXIST'
  }
}

/** GitHub Enterprise Server has no such artifacts, and act's server turns them down only after a minute of retries. */
function hasArtifacts(): boolean {
  const { ACT, ACTIONS_RESULTS_URL, GITHUB_SERVER_URL } = process.env
  const isCloud = /^https:\/\/(?:github\.com|[^/]+\.ghe\.com)\/?$/i.test(GITHUB_SERVER_URL || 'https://github.com')
  return isCloud && !ACT && Boolean(ACTIONS_RESULTS_URL)
}

function artifactBackups(key: string, { services, access, defaultBranch }: StoreRoute): Backups {
  const name = `gate-history-${key}`
  return {
    list: (deadline) => services.call('listArtifacts', access, name, defaultBranch, deadline),
    fetch: (copy, deadline) => services.call('fetchTrustedArtifact', access, copy, defaultBranch, deadline),
    put: (bytes, days, deadline) => services.call('uploadArtifact', name, bytes, days, deadline),
  }
}

export function openStore(identity: string, { historyDir, backup }: Keeping, route: StoreRoute): HistoryStore {
  const key = keyOf(identity)
  if (!isFirstInJob(key)) return noStore(SECOND_STEP)
  if (historyDir) return new ShelfStore(new FolderShelf(join(historyDir, key)))
  // A history that cannot be read must not be written: the new entry would hide it.
  const canRead = !/^(none|write-only)$/i.test(process.env.ACTIONS_CACHE_MODE?.trim() ?? '')
  if (!canRead) return noStore()
  return new ShelfStore(
    new CacheShelf(key, route.services, route.records),
    backup && hasArtifacts() ? artifactBackups(key, route) : undefined,
  )
}
