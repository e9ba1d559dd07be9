import { once } from 'node:events'
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Shelf, ShelfEntry } from '../store/shelf.ts'
import type { CacheReply, CacheRequest } from './cache-worker.ts'

/** Keys also match as prefixes, so every number has the same width. */
const NUMBER_WIDTH = 12

/**
 * The Actions cache as a shelf. `@actions/cache` runs in a thread of its own, where it loads while reports are read,
 * prints to nobody, and can be left behind when it hangs.
 */
export class CacheShelf implements Shelf {
  readonly #prefix: string
  readonly #temp: string
  #worker: Worker | undefined

  constructor(key: string, temp: string) {
    this.#prefix = `gate-${key}-`
    this.#temp = temp
  }

  latest(deadline: number): Promise<ShelfEntry | undefined> {
    return this.#restore([this.#prefix], deadline)
  }

  firstOf(numbers: number[], deadline: number): Promise<ShelfEntry | undefined> {
    return this.#restore(
      numbers.map((number) => this.#keyOf(number)),
      deadline,
    )
  }

  async put({ number, bytes }: ShelfEntry, deadline: number): Promise<'saved' | 'taken' | 'read-only'> {
    const { kind } = await this.#ask({ kind: 'save', key: this.#keyOf(number), bytes, deadline })
    return kind === 'saved' || kind === 'taken' ? kind : 'read-only'
  }

  async #restore(keys: string[], deadline: number): Promise<ShelfEntry | undefined> {
    const reply = await this.#ask({ kind: 'restore', keys, deadline })
    return reply.kind === 'hit'
      ? { number: Number(reply.key.slice(this.#prefix.length)) || 0, bytes: reply.bytes }
      : undefined
  }

  #keyOf(number: number): string {
    return this.#prefix + String(number).padStart(NUMBER_WIDTH, '0')
  }

  async #ask(request: CacheRequest): Promise<CacheReply> {
    const worker = this.#worker ?? this.#startWorker()
    this.#worker = undefined
    worker.postMessage(request)
    const [reply] = (await once(worker, 'message')) as [CacheReply]
    // After a fault the library may still be at work, so its thread is not used again.
    if (reply.kind === 'fault') throw new Error(reply.cause)
    this.#worker = worker
    return reply
  }

  #startWorker(): Worker {
    const env = { ...process.env, GITHUB_WORKSPACE: mkdtempSync(join(this.#temp, 'gate-cache-')), RUNNER_DEBUG: '' }
    return new Worker(join(__dirname, 'cache-worker.cjs'), { env, stdout: true, stderr: true }).on('error', () => {})
  }
}
