import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { shortCommit } from '../model/words.ts'
import type { Findings } from '../render/findings.ts'
import { FolderShelf } from '../store/folder-shelf.ts'
import { keyOf } from '../store/key.ts'
import { ShelfStore } from '../store/shelf-store.ts'
import { type HistoryStore, noStore } from '../store/store.ts'
import { CacheShelf } from './cache-shelf.ts'
import type { Services } from './services.ts'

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

export function openStore(identity: string, historyDir: string, services: Services): HistoryStore {
  const key = keyOf(identity)
  if (!isFirstInJob(key)) return noStore(SECOND_STEP)
  if (historyDir) return new ShelfStore(new FolderShelf(join(historyDir, key)))
  // A history that cannot be read must not be written: the new entry would hide it.
  const canRead = !/^(none|write-only)$/i.test(process.env.ACTIONS_CACHE_MODE?.trim() ?? '')
  return canRead ? new ShelfStore(new CacheShelf(key, services)) : noStore()
}

/** `otherCommit`: what the job checked out, if that is not the commit that the run is for. */
export function historyRemarks(
  { judgement, saved }: Findings,
  identity: string,
  otherCommit: string | undefined,
): string[] {
  if (otherCommit)
    return [
      `Not recorded: the job checked out ${shortCommit(otherCommit)}, which is not this run's commit (GITHUB_SHA).`,
    ]
  if (judgement.recordedRuns > 0 || judgement.problems.some(({ kind }) => kind === 'history')) return []
  if (saved) return [`This is the first run in the history of "${identity}".`]
  const advice =
    'Push, scheduled and manual runs of this job on the default branch record it. If they use another workflow, give both the same history-key.'
  return [`There is no history for "${identity}" yet, so no flake is known. ${advice}`]
}
