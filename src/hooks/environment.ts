import { delimiter, join } from 'node:path'
import { NODE_VARIABLE, SESSION_VARIABLE } from './protocol.ts'

export type Environment = Record<string, string | undefined>

/** Every bundle lies in dist/, beside these. */
export const inDist = (...path: string[]): string => join(__dirname, ...path)

export const shimFolder = (program: string): string => inDist('shims', program)

/** `NODE_OPTIONS` reads quotes and backslashes as JSON does. */
export const preloadOption = (): string => `--require ${JSON.stringify(inDist('hook-preload.cjs'))}`

/** Windows spells it `Path`, and a copy of the environment does not ignore case. */
export const pathKey = (env: Environment): string =>
  (process.platform === 'win32' && Object.keys(env).find((name) => name.toUpperCase() === 'PATH')) || 'PATH'

/** Gives the tests the environment that they would have without Gate. */
export function withoutHooks(env: Environment): void {
  const set = (name: string, value: string | undefined) => {
    if (value) env[name] = value
    else delete env[name]
  }
  for (const name of [pathKey(env), 'PYTHONPATH']) {
    const folders = env[name]?.split(delimiter)
    set(
      name,
      folders?.filter((folder) => !folder.startsWith(shimFolder('')) && folder !== inDist('pytest')).join(delimiter),
    )
  }
  set('NODE_OPTIONS', env.NODE_OPTIONS?.replaceAll(preloadOption(), '').trim())
  for (const name of [SESSION_VARIABLE, NODE_VARIABLE]) delete env[name]
}
