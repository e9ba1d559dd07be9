// Vitest's options cannot add a reporter to those configured, or narrow the user's filters. So this wraps `Vitest.start`.
import { readdirSync, readFileSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { commandFor } from '../jest-like/command.ts'
import { wrap } from '../jest-like/wrap.ts'
import { Line } from '../line.ts'
import { drive } from './drive.ts'
import type { Vitest } from './types.ts'

const OLDEST_MAJOR = 3

const BEARING = {
  valued: [
    'c',
    'config',
    'r',
    'root',
    'dir',
    'mode',
    'project',
    'environment',
    'pool',
    'testTimeout',
    'hookTimeout',
    'maxWorkers',
  ],
  flags: ['globals', 'dom', 'isolate', 'fileParallelism', 'typecheck', 'browser'],
}

/** No entry point exports the class, so it comes from the chunk that the command line is about to load. */
async function vitestPrototype(): Promise<Vitest> {
  const home = dirname(realpathSync(process.argv[1] ?? ''))
  const { version } = JSON.parse(readFileSync(join(home, 'package.json'), 'utf8'))
  if (Number.parseInt(version, 10) < OLDEST_MAJOR) throw new Error(`version ${version} is older than ${OLDEST_MAJOR}`)
  const chunks = join(home, 'dist', 'chunks')
  for (const name of readdirSync(chunks).filter((one) => one.startsWith('cli-api.'))) {
    const exported: Record<string, { prototype?: Partial<Vitest> }> = await import(
      pathToFileURL(join(chunks, name)).href
    )
    const found = Object.values(exported).find((one) => one?.prototype?.start && one.prototype.runFiles)
    if (found) return found.prototype as Vitest
  }
  throw new Error(`version ${version} is not built as those that Gate knows`)
}

function hook(line: Line, prototype: Vitest): void {
  let hasStarted = false
  wrap(prototype, 'start', (start, args, vitest) => {
    const { watch, mode, cliOptions, sequence } = vitest.config
    if (!hasStarted && !watch && mode !== 'benchmark' && !cliOptions?.benchmarkOnly) {
      const shuffle = sequence.shuffle ? ['--sequence.shuffle.tests', `--sequence.seed=${sequence.seed}`] : []
      line.start('vitest', commandFor('vitest', ['run', ...shuffle], BEARING))
      drive(line, vitest)
    }
    hasStarted = true
    return start(...args)
  })
}

const line = Line.claim()
// Node sets up the user's own loaders after this file. Vitest reads its configuration long after.
if (line) {
  setImmediate(() =>
    vitestPrototype().then(
      (prototype) => hook(line, prototype),
      (error: Error) => line.send({ type: 'unhooked', runner: 'vitest', why: error.message }),
    ),
  )
}
