import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

let folder: string | undefined
let printed = ''

/**
 * The toolkit's cache and artifact libraries work in the workspace and the working directory, and print. This gives
 * the thread its own of all three, and gives the folder.
 */
export function privateFolder(): string {
  if (folder) return folder
  const own = mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), 'gate-cache-'))
  process.env.GITHUB_WORKSPACE = own
  process.env.RUNNER_DEBUG = ''
  process.cwd = () => own
  process.stdout.write = (text: string | Uint8Array) => {
    printed += text
    return true
  }
  folder = own
  return own
}

/** Gives a view of what the thread prints from now on. */
export function listen(): () => string {
  const start = printed.length
  return () => printed.slice(start)
}

/** The deadline is kept in this thread, since the main one may be busy reading reports when it passes. */
export function within<T>(deadline: number, work: Promise<T>, lateness: () => Error): Promise<T> {
  let timer: NodeJS.Timeout | undefined
  const timeout = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(lateness()), Math.max(0, deadline - Date.now()))
  })
  return Promise.race([work, timeout]).finally(() => clearTimeout(timer))
}
