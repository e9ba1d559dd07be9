import { basename } from 'node:path'
import { sync as which } from 'which'
import { type Environment, pathKey } from '../hooks/environment.ts'
import { IS_WINDOWS, type Launch } from './command.ts'
import { hookedEnvironment, standInFor } from './hooking.ts'
import { prepared } from './script.ts'
import type { Selection } from './selection.ts'

/** A shell script, or a program with its arguments. */
export type Command = { script: string } | { argv: string[] }

export interface Launching {
  cwd: string
  /** The file that a script makes as it gets to its last command. */
  marker: string | undefined
  /** The session's folder, where runners are to be driven. */
  session?: string | undefined
  selection?: Selection | undefined
}

/** `isSimple`: it has one command only, so it makes no marker. */
export type ScriptLaunch = Launch & { isSimple: boolean }

/** An ordinary step can ask for an OIDC token too, where the job allows that. */
const GATES_OWN = /^(?:INPUT_|ACTIONS_(?!\w+_DEBUG$|ID_TOKEN_REQUEST_))/i
const PLACES_ARGUMENTS = /\$@|\$\{@/
const SHELL = /^(?:ba|da)?sh$/

type Words = Omit<Launch, 'cwd'>

/** On Windows, bash mangles a command line from any program but itself. So it takes the words from variables, and starts again. */
function throughVariables(words: string[]): Words {
  const env = Object.fromEntries(words.map((word, index) => [`GATE_WORD_${index}`, word]))
  const names = Object.keys(env)
  const values = names.map((name) => `"$${name}"`).join(' ')
  return { argv: ['bash', '-c', `set -- ${values}; unset ${names.join(' ')}; exec "$BASH" "$@"`], env }
}

/** That bash also rewrites any argument that looks like a path, such as `/api/users`, unless it starts like one of these. */
function unconverted(args: string[]): Record<string, string> {
  const starts = [process.env.MSYS2_ARG_CONV_EXCL, ...args.map((arg) => /^[^;]{0,100}/u.exec(arg)?.[0])]
  return starts[0] === '*' ? {} : { MSYS2_ARG_CONV_EXCL: starts.filter(Boolean).join(';') }
}

/** A script gets its arguments as "$@", so no shell ever parses a test's name. */
function inShell(script: string, args: string[], env: Environment): Words {
  const needsArguments = args.length > 0 && !PLACES_ARGUMENTS.test(script)
  const call = ['-c', needsArguments ? `${script.trimEnd()} "$@"` : script, 'gate', ...args]
  if (!which('bash', { path: env[pathKey(env)], nothrow: true })) return { argv: ['sh', '-e', ...call], env: {} }
  const words = ['--noprofile', '--norc', '-eo', 'pipefail', ...call]
  if (!IS_WINDOWS) return { argv: ['bash', ...words], env: {} }
  const through = throughVariables(words)
  return { argv: through.argv, env: { ...through.env, ...(args.length > 0 && unconverted(args)) } }
}

export function launchOf(command: Command, { cwd, marker, session, selection }: Launching): ScriptLaunch {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !GATES_OWN.test(name)))
  const env = { ...(session ? hookedEnvironment(inherited, session) : inherited), ...selection?.env }
  const args = selection?.args ?? []
  const standIn = session ? standInFor : () => []
  if ('script' in command) {
    const { script, isSimple } = prepared(command.script, marker, standIn)
    const words = inShell(script, args, env)
    return { argv: words.argv, cwd, env: { ...env, ...words.env }, isSimple }
  }
  const [program = '', flags = '', given, ...rest] = command.argv
  if (given === undefined || !SHELL.test(basename(program)) || !/^-[a-z]*c$/.test(flags))
    return { argv: [...standIn(command.argv), ...command.argv, ...args], cwd, env, isSimple: true }
  const { script, isSimple } = prepared(given, marker, standIn)
  return { argv: [program, flags, script, ...rest, ...args], cwd, env, isSimple }
}
