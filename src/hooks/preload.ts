// Every Node process of the script loads this, so it only looks whether it is in a runner.
import { realpathSync } from 'node:fs'
import { delimiter } from 'node:path'
import { isMainThread } from 'node:worker_threads'
import { inDist, shimFolder } from './environment.ts'
import { SESSION_VARIABLE } from './protocol.ts'

/** Each hook, with the scripts that start its runner. */
const SCRIPTS = {
  jest: /\/(?:jest(?:-cli)?\/bin\/jest|(?:react-scripts|react-app-rewired|craco(?:\/dist)?)\/scripts\/test)\.js$/,

  vitest: /\/vitest\/vitest\.mjs$/,

  mocha: /\/mocha\/bin\/_?mocha(?:\.js)?$/,

  playwright: /\/(?:@playwright\/test|playwright)\/cli\.js$/,
}

function mainScript(): string {
  try {
    return realpathSync(process.argv[1] ?? '').replace(/\\/g, '/')
  } catch {
    return ''
  }
}

if (process.env[SESSION_VARIABLE] && isMainThread) {
  const script = mainScript()
  const runner = Object.entries(SCRIPTS).find(([, pattern]) => pattern.test(script))?.[0]
  // The shim took itself off the PATH, and npm's scripts need it again.
  if (process.platform !== 'win32' && !process.env.PATH?.includes(shimFolder('node')))
    process.env.PATH = `${shimFolder('node')}${delimiter}${process.env.PATH}`
  if (runner) require(inDist(`hook-${runner}.cjs`))
}
