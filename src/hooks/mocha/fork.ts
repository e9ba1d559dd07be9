import childProcess, { type SpawnOptions } from 'node:child_process'
import { syncBuiltinESMExports } from 'node:module'
import { SESSION_VARIABLE } from '../protocol.ts'

const FORKED_SCRIPT = /[\\/]lib[\\/]cli[\\/]cli\.[cm]?js$/

export const HOOK_OPTION = `--require=${__filename}`

/**
 * Given one of Node's options, Mocha starts itself again with it, and has no hook for that. This passes the line on
 * to that process. It gives the function that stops watching for it.
 */
export function followFork(session: string | undefined): () => void {
  const { spawn } = childProcess
  const replace = (replacement: unknown) => {
    Object.assign(childProcess, { spawn: replacement })
    syncBuiltinESMExports()
  }
  replace((program: string, args: string[], options: SpawnOptions) => {
    const isFork = program === process.execPath && Array.isArray(args) && args.some((one) => FORKED_SCRIPT.test(one))
    // `node inspect` takes no option before it.
    if (!isFork || args[0] === 'inspect') return spawn(program, args, options)
    return spawn(program, [HOOK_OPTION, ...args], { ...options, env: { ...process.env, [SESSION_VARIABLE]: session } })
  })
  return () => replace(spawn)
}
