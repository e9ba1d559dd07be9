import { parentPort } from 'node:worker_threads'
import { messageOf } from '../model/problem.ts'
import { fetchTrustedArtifact, listArtifacts, uploadArtifact } from './artifacts.ts'
import { loadUploader, restore, save } from './cache.ts'
import { createCheck, showsUnsuccessfulCheck } from './checks.ts'
import { loadClient } from './client.ts'

/** A restore that takes this long is waiting for the network, so loading the client does not delay it. */
const IDLE_AFTER_MS = 80

const CALLS = {
  restore,
  save,
  loadUploader,
  createCheck,
  showsUnsuccessfulCheck,
  listArtifacts,
  fetchTrustedArtifact,
  uploadArtifact,
}

export type Calls = typeof CALLS
export type Call = { id: number; name: keyof Calls; args: unknown[] }
export type Reply = { id: number; result: unknown } | { id: number; error: string }

parentPort?.on('message', async ({ id, name, args }: Call) => {
  const reply = (answer: Reply) => parentPort?.postMessage(answer)
  if (id === 0) setTimeout(loadClient, IDLE_AFTER_MS)
  try {
    reply({ id, result: await Reflect.apply(CALLS[name], undefined, args) })
  } catch (error) {
    reply({ id, error: messageOf(error) })
  }
  // The main thread is busy now, and its last call will be for a check.
  if (id === 0) loadClient()
})
