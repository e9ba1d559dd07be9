import { basename, delimiter } from 'node:path'
import { sync as which } from 'which'
import { type Environment, inDist, pathKey, preloadOption, shimFolder, withoutHooks } from '../hooks/environment.ts'
import { NODE_VARIABLE, SESSION_VARIABLE } from '../hooks/protocol.ts'
import { IS_WINDOWS } from './command.ts'
import { DRIVERS } from './runners/drivers.ts'

/** Their shims put back a variable that the script sets anew. */
const RESTORED = ['node', 'pytest', 'python', 'python3']

/** A shim for a program that is not there would make `command -v` lie. */
function shimsFor(path: string | undefined): string[] {
  const programs = new Set([...RESTORED, ...Object.values(DRIVERS).flatMap(({ standsIn }) => standsIn?.programs ?? [])])
  return IS_WINDOWS ? [] : [...programs].filter((program) => which(program, { path, nothrow: true })).map(shimFolder)
}

/** The environment in which every runner that the command starts finds its hook. */
export function hookedEnvironment(given: Environment, session: string): Environment {
  const env = { ...given }
  withoutHooks(env)
  for (const driver of Object.values(DRIVERS)) Object.assign(env, driver.attach?.(env))
  const path = env[pathKey(env)]
  return {
    ...env,
    [pathKey(env)]: path && [...shimsFor(path), path].join(delimiter),
    NODE_OPTIONS: [env.NODE_OPTIONS, preloadOption()].filter(Boolean).join(' '),
    [NODE_VARIABLE]: process.execPath,
    [SESSION_VARIABLE]: session,
  }
}

/** The words to put before a command that no shim would catch: one named by a path, or any on Windows. */
export function standInFor([program = '', ...args]: readonly string[]): string[] {
  if (!IS_WINDOWS && !program.includes('/')) return []
  const name = basename(program).replace(/\.(?:exe|cmd|bat)$/i, '')
  const [runner] =
    Object.entries(DRIVERS).find(
      ([, { standsIn }]) => standsIn?.programs.includes(name) && (!standsIn.word || args.includes(standsIn.word)),
    ) ?? []
  return runner ? [process.execPath, inDist(`hook-${runner}.cjs`)] : []
}
