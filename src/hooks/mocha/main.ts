// Mocha has one reporter, and no plugin that sees results. So this wraps the methods that its command line calls.
import { realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { isMainThread } from 'node:worker_threads'
import { Line } from '../line.ts'
import { SESSION_VARIABLE } from '../protocol.ts'
import type { Mocha, MochaClass } from './api.ts'
import { followFork } from './fork.ts'
import { DrivenRun } from './run.ts'

function loadMocha(): MochaClass {
  const script = realpathSync(process.argv[1] ?? '')
  const loaded = createRequire(script)(script.replace(/(?:bin|lib[\\/]cli)[\\/][^\\/]+$/, 'index.js'))
  const Mocha = loaded.default ?? loaded
  if (!Mocha.prototype.loadFilesAsync || !Mocha.Runner.prototype.isParallelMode) throw new Error('it is older than 8.2')
  return Mocha
}

function hook(line: Line, Mocha: MochaClass, session: string | undefined): void {
  const stopFollowing = followFork(session)
  const { loadFilesAsync, run } = Mocha.prototype
  let first: { mocha: Mocha; driven: DrivenRun | undefined } | undefined

  /** The first instance is the command line's. Any other is a test's own. */
  const drivenRunOf = (mocha: Mocha) => {
    if (!first) {
      stopFollowing()
      first = { mocha, driven: mocha.options.watch || mocha.options.dryRun ? undefined : new DrivenRun(line, mocha) }
    }
    return first.mocha === mocha ? first.driven : undefined
  }

  Mocha.prototype.loadFilesAsync = function (...args) {
    const driven = drivenRunOf(this)
    const loading = loadFilesAsync.apply(this, args)
    return driven?.watch(loading, 'Mocha could not load the tests.') ?? loading
  }
  Mocha.prototype.run = function (done) {
    return drivenRunOf(this)?.run(Mocha, run, (failures) => done?.(failures)) ?? run.call(this, done)
  }
}

const session = process.env[SESSION_VARIABLE]
const line = isMainThread ? Line.claim() : undefined
try {
  if (line) hook(line, loadMocha(), session)
} catch (error) {
  line?.send({ type: 'unhooked', runner: 'mocha', why: (error as Error).message })
}
