import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { ROOT } from './files.ts'

export const CLI = join(ROOT, 'dist/cli.cjs')

/** Runs the built command line. */
export const cli = (cwd, args, env = {}) =>
  new Promise((resolve) => {
    execFile(
      process.execPath,
      [CLI, ...args],
      { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 },
      (error, stdout, stderr) => {
        resolve({ exit: error?.code ?? 0, stdout, stderr, json: () => JSON.parse(stdout) })
      },
    )
  })
