import { decode, encode } from '../history/file.ts'
import type { History } from '../history/history.ts'
import { merge } from '../history/merge.ts'
import { DAY_MS } from '../model/time.ts'

export interface BackupCopy {
  id: number
  /** The workflow run that made it. */
  runId: string
}

/** Copies of a history that outlive the shelf's entries. An outage, or a deadline that passes, throws. */
export interface Backups {
  /** Newest first. None, if they may not be read. */
  list(deadline: number): Promise<BackupCopy[]>
  /** Undefined if the copy is gone, or is not the default branch's own. */
  fetch(copy: BackupCopy, deadline: number): Promise<Uint8Array | undefined>
  put(bytes: Uint8Array, days: number, deadline: number): Promise<void>
}

const KEPT_DAYS = 90
/** Artifacts count against an account's storage, so one history's copies stay under this. */
const BUDGET_BYTES = 10_000_000
const UPLOAD_MS = 8000
const MOST_RESTORED = 3
const MOST_TRIED = 20

/**
 * The history, with the newest copy merged in. A copy whose run is still missing then is from before a fresh start, so
 * it is merged too. Undefined after an outage.
 */
export async function withBackupsRestored(
  start: History,
  backups: Backups,
  deadline: number,
): Promise<History | undefined> {
  let [history, restored, tried] = [start, 0, 0]
  try {
    for (const copy of await backups.list(deadline)) {
      if (history.runs.some(({ runId }) => runId === copy.runId)) continue
      const bytes = await backups.fetch(copy, deadline)
      const opened = bytes && decode(bytes)
      if (opened?.kind === 'history') {
        // Its gaps are numbers of entries that went with the rest.
        history = merge(history, { ...opened.history, gaps: [] })
        restored++
      }
      if (restored === MOST_RESTORED || ++tried === MOST_TRIED) break
    }
    return history
  } catch {
    return undefined
  }
}

/** Each copy takes its share of the budget for as long as it is kept. There is always room for the next one. */
export const daysBetweenBackups = (bytes: number): number =>
  Math.max(1, KEPT_DAYS * Math.min(1, bytes / Math.max(1, BUDGET_BYTES - bytes)))

/** Makes a backup if one is due, and notes the try in the history. A fault is passed over, and tried again the next day. */
export async function withBackupMade(history: History, backups: Backups, now: number): Promise<History> {
  const { time = 0, isStored = false } = history.backup ?? {}
  // A backup from the future was dated by a wrong clock.
  const days = Math.abs(now - time) / DAY_MS
  if (days < 1) return history
  const backedUp = { ...history, backup: { time: now, isStored: true } }
  const bytes = encode(backedUp)
  if (bytes.length > BUDGET_BYTES || (isStored && days < daysBetweenBackups(bytes.length))) return history
  try {
    await backups.put(bytes, KEPT_DAYS, now + UPLOAD_MS)
    return backedUp
  } catch {
    return { ...history, backup: { time: now, isStored: false } }
  }
}
