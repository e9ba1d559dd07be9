// Jest's options cannot add a reporter to those configured, or narrow the user's filters. So this wraps `readConfigs`.
import Module, { createRequire } from 'node:module'
import { commandFor } from '../jest-like/command.ts'
import { wrap } from '../jest-like/wrap.ts'
import { Line } from '../line.ts'
import { drive } from './drive.ts'
import type { Load } from './types.ts'

const CORE = '@jest/core'

const BEARING = {
  valued: ['c', 'config', 'env', 'testEnvironment', 'projects', 'rootDir', 'testRunner', 'testTimeout'],
  flags: ['ci', 'i', 'runInBand'],
}

/** Only the script knows which copy of Jest it starts: a global one hands over to the project's. */
function onceLoaded(hook: (load: Load) => void): void {
  const { require: original } = Module.prototype
  let isFound = false
  Module.prototype.require = function (this: Module, id: string) {
    const exported = original.call(this, id)
    if (id === CORE && !isFound) {
      isFound = true
      hook(createRequire(createRequire(this.filename).resolve(CORE)))
    }
    return exported
  }
}

function hook(line: Line, load: Load): void {
  const { createTestScheduler, getVersion } = load(CORE)
  if (!createTestScheduler) {
    line.send({ type: 'unhooked', runner: 'jest', why: `version ${getVersion()} is older than 27` })
    return
  }
  wrap(load('jest-config'), 'readConfigs', async (readConfigs, args) => {
    const read = await readConfigs(...args)
    const [{ showConfig, clearCache }] = args
    const { watch, watchAll, listTests, collectTests, randomize, seed } = read.globalConfig
    if (showConfig || clearCache || watch || watchAll || listTests || collectTests) return read
    const bin = /[\\/]jest(?:\.js)?$/.test(process.argv[1] ?? '') ? 'jest' : undefined
    line.start('jest', commandFor(bin, randomize ? ['--randomize', `--seed=${seed}`] : [], BEARING))
    const scheduler = await createTestScheduler({ reporters: [] }, {})
    return { ...read, globalConfig: await drive(line, load, read.globalConfig, Object.getPrototypeOf(scheduler)) }
  })
}

const line = Line.claim()
if (line) onceLoaded((load) => hook(line, load))
