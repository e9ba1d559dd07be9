import { parentPort } from 'node:worker_threads'
import { messageOf } from '../model/problem.ts'
import { restore, save } from './cache.ts'
import { createCheck, prepareChecks } from './checks.ts'

const CALLS = { restore, save, createCheck }

export type Calls = typeof CALLS
export type Call = { id: number; name: keyof Calls; args: unknown[] }
export type Reply = { id: number; result: unknown } | { id: number; error: string }

parentPort?.on('message', async ({ id, name, args }: Call) => {
  const reply = (answer: Reply) => parentPort?.postMessage(answer)
  try {
    reply({ id, result: await Reflect.apply(CALLS[name], undefined, args) })
  } catch (error) {
    reply({ id, error: messageOf(error) })
  }
  // The main thread is busy now, and its last call will be for a check.
  if (id === 0) prepareChecks()
})
