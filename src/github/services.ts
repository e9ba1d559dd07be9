import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Call, Calls, Reply } from './services-worker.ts'

/** A thread's copy of the environment is case-sensitive even on Windows, where the runner writes `Path`. */
const environment = (): NodeJS.ProcessEnv =>
  process.platform === 'win32'
    ? Object.fromEntries(Object.entries(process.env).map(([name, value]) => [name.toUpperCase(), value]))
    : process.env

/**
 * GitHub's cache, artifacts and REST API, behind a thread. There their libraries load and wait while reports are being read,
 * print to nobody, and can be left behind when they hang.
 */
export class Services {
  readonly #worker = new Worker(join(__dirname, 'services.cjs'), { stdout: true, stderr: true, env: environment() })
  readonly #waiting = new Map<number, (reply: Reply) => void>()
  readonly #death = new Promise<never>((_, reject) => this.#worker.on('error', reject))

  constructor() {
    this.#worker.on('message', (reply: Reply) => this.#waiting.get(reply.id)?.(reply))
    this.#death.catch(() => {})
  }

  async call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    const id = this.#waiting.size
    const answered = new Promise<Reply>((resolve) => this.#waiting.set(id, resolve))
    this.#worker.postMessage({ id, name, args } satisfies Call)
    const reply = await Promise.race([answered, this.#death])
    if ('error' in reply) throw new Error(reply.error)
    return reply.result as Awaited<ReturnType<Calls[Name]>>
  }
}
