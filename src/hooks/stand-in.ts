import type { ChildProcess, SpawnOptions } from 'node:child_process'
import { once } from 'node:events'
import { constants } from 'node:os'
import { spawn } from 'cross-spawn'

/** A hook that stands in for a program is started as `hook PROGRAM ARGS...`. */
export const [PROGRAM = '', ...ARGUMENTS] = process.argv.slice(2)

/** Starts the real program, on this process's own streams unless `options` says otherwise. */
export function startProgram(args: readonly string[], options: SpawnOptions = {}): ChildProcess {
  const child = spawn(PROGRAM, args, { stdio: 'inherit', ...options })
  // As when `timeout` ends the command.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal))
  return child
}

/** As a shell would give it. */
export async function exitOf(child: ChildProcess): Promise<number> {
  try {
    const [code, signal] = (await once(child, 'close')) as [number | null, NodeJS.Signals]
    return code ?? 128 + constants.signals[signal]
  } catch (error) {
    process.stderr.write(`${PROGRAM}: ${(error as Error).message}\n`)
    return 127
  }
}
