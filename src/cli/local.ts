import { existsSync, readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Checkout } from '../locate/checkout.ts'
import { Misuse } from '../model/problem.ts'
import type { Origin } from '../model/run.ts'
import type { Download } from '../quarantine/load.ts'
import type { Settings } from '../settings/settings.ts'
import { FolderShelf } from '../store/folder-shelf.ts'
import { keyOf } from '../store/key.ts'
import { ShelfStore } from '../store/shelf-store.ts'
import { surroundingsOf } from '../surroundings.ts'
import type { Typed } from './options.ts'

const download: Download = async (url, signal) => {
  const { status, body } = await fetch(url, { signal })
  return { status, body: body as unknown as AsyncIterable<Uint8Array> }
}

export const localSurroundings = (settings: Settings) => surroundingsOf(settings, download)

/** The folder of one history. The action's `history-dir` holds a folder for each job, so that works here too. */
export function historyFolder(typed: Typed): string {
  const root = resolve(typed.history ?? '.gate')
  if (typed['history-key']) return join(root, keyOf(typed['history-key']))
  const hasHistory = (folder: string) => new FolderShelf(folder).numbers().length > 0
  if (!existsSync(root) || hasHistory(root) || typed.record) return root
  const inner = readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory())
  const histories = inner.map(({ name }) => join(root, name)).filter(hasHistory)
  if (histories.length > 1)
    throw new Misuse(`${root} holds several histories. Give one as --history:\n  ${histories.join('\n  ')}`)
  return histories[0] ?? root
}

export const localStore = (typed: Typed): ShelfStore => new ShelfStore(new FolderShelf(historyFolder(typed)))

export function localOrigin(commit: string, time = Date.now()): Origin {
  return { commit, runId: '', attempt: 1, time, repositoryUrl: '' }
}

/** With uncommitted changes the commit is unknown: a failure and then its fix must not look like a flake. */
export const testedCommit = (checkout: Checkout): string => (checkout.hasChanges() ? '' : (checkout.head() ?? ''))
