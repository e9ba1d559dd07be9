import { readdirSync, statSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import type { Host } from '../host.ts'
import { Misuse } from '../model/problem.ts'
import type { Origin } from '../model/run.ts'
import { type Download, openQuarantine } from '../quarantine/load.ts'
import type { Versions } from '../repo/blobs.ts'
import { Checkout } from '../repo/checkout.ts'
import { Repository } from '../repo/repository.ts'
import type { Settings } from '../settings/settings.ts'
import { FolderShelf } from '../store/folder-shelf.ts'
import { keyOf } from '../store/key.ts'
import { ShelfStore } from '../store/shelf-store.ts'
import type { Typed } from './options.ts'

const download: Download = async (url, signal) => {
  const { status, body } = await fetch(url, { signal })
  return { status, body: body as unknown as AsyncIterable<Uint8Array> }
}

/** The checkout around the working directory, and its quarantine list. */
export function localProject(
  { pipeline, quarantine, naming }: Settings,
  versions?: Versions,
): Pick<Host, 'job' | 'repository' | 'openQuarantine'> {
  const { workingDirectory, redactor } = pipeline.reading
  const checkout = new Checkout(workingDirectory)
  let list: ReturnType<typeof openQuarantine> | undefined
  return {
    job: { key: naming.historyKey, name: basename(checkout.root) },
    repository: new Repository(checkout, workingDirectory, versions),
    openQuarantine: () => (list ??= openQuarantine(quarantine, { checkout, download, redactor })),
  }
}

/** The folder of one history. The action's `history-dir` holds a folder for each job, so that works here too. */
export function historyFolder(typed: Typed): string {
  const root = resolve(typed.history ?? '.gate')
  if (typed['history-key']) return join(root, keyOf(typed['history-key']))
  const hasHistory = (folder: string) => new FolderShelf(folder).numbers().length > 0
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory() || hasHistory(root) || typed.record) return root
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
export function testedCommit(checkout: Checkout): string {
  const head = checkout.head()
  return head.kind === 'commit' && !checkout.hasChanges() ? head.id : ''
}
