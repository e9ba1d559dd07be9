import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, symlinkSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'
import { cli } from './cli.ts'
import { commitAll, folderWith, writeFiles } from './files.ts'

const TOOLS = process.env.GATE_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'gate-tools')

/** A folder that `.ci/run` installs runners in: `''`, `-previous`, `-npm`, `-npm-previous` or `-gradle`. */
export const tools = (suffix = '', ...path) => join(TOOLS + suffix, ...path)
export const hasTools = (...suffixes) =>
  process.platform !== 'win32' && suffixes.every((suffix) => existsSync(tools(suffix, 'installed')))

/**
 * A committed project for a real runner. Its tests count their attempts in the folder `$TALLY`, and read there when to fail.
 * `bins`: the tools that come first on the PATH. `packages`: those that are its `node_modules`.
 */
export function shop(files, { bins = [''], packages = undefined, env = {} } = {}) {
  const folder = folderWith({ '.gitignore': 'node_modules\n.gate\n', ...files })
  if (packages) symlinkSync(tools(packages, 'node_modules'), join(folder, 'node_modules'))
  commitAll(folder)
  const PATH = [...bins.map((suffix) => tools(suffix, 'bin')), process.env.PATH].join(delimiter)
  let tally = ''

  /** `fails` gives for a test the attempts that fail, from 1, or `always`. Any other file for `$TALLY` goes in `switches`. */
  const environment = ({ fails = {}, switches = [], env: more = {} }) => {
    const marks = Object.entries(fails).flatMap(([name, when]) => [when].flat().map((one) => `${name}.${one}`))
    tally = folderWith(Object.fromEntries([...marks, ...switches].map((name) => [name, ''])))
    return { PATH, TALLY: tally, JEST_WORKER_ID: undefined, NODE_ENV: undefined, CI: 'true', ...env, ...more }
  }
  const argvOf = (command) => (typeof command === 'string' ? ['sh', '-c', command] : command)

  return {
    folder,
    write: (more) => writeFiles(folder, more),
    has: (path) => existsSync(join(folder, path)),
    read: (path) => readFileSync(join(folder, path), 'utf8'),
    /** How often the test ran in the latest command. */
    attempts: (name) => (existsSync(join(tally, name)) ? readFileSync(join(tally, name)).length : 0),
    cli: (args, given = {}) => cli(folder, args, environment(given)),

    /** `gate run --json`. The command's output is in `output`. */
    async gate(command, { flags = [], ...given } = {}) {
      const args = ['run', '--json', ...flags, '--', ...argvOf(command)]
      const { exit, stdout, stderr } = await cli(folder, args, environment(given))
      if (!stdout) throw new Error(`Gate exited with ${exit} and no result:\n${stderr}`)
      return { ...JSON.parse(stdout), exit, output: stderr }
    },

    /** The same without Gate. */
    bare(command, given = {}) {
      const [program, ...args] = argvOf(command)
      const options = { cwd: folder, env: { ...process.env, ...environment(given) }, encoding: 'utf8' }
      const { status, stdout, stderr } = spawnSync(program, args, options)
      return { exit: status, output: stdout + stderr }
    },
  }
}
