import { type ChildProcess, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { constants } from 'node:os'
import type { Readable } from 'node:stream'
import { finished } from 'node:stream/promises'
import { spawn } from 'cross-spawn'
import { Misuse, messageOf } from '../model/problem.ts'
import { parseEvent } from '../reports/go/events.ts'
import { lineReader } from '../reports/text.ts'

/** A bash script, or a program with its arguments. */
export type Command = { script: string } | { argv: string[] }

export interface Invocation {
  command: Command
  /** Arguments that choose tests. */
  args: string[]
  env: Record<string, string>
  cwd: string
  onStdout(bytes: Uint8Array): void
  echo(text: string): void
}

const GATES_OWN = /^(?:INPUT_|ACTIONS_(?!\w+_DEBUG$))/i
const PLACES_ARGUMENTS = /\$@|\$\{@/
const CANCELLING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
const GRACE_MS = 2000
const IS_WINDOWS = process.platform === 'win32'

interface Launch {
  argv: string[]
  env: Record<string, string>
}

/** A script gets its arguments as "$@", so no shell ever parses a test's name. */
function launchOf({ command, args }: Invocation): Launch {
  if ('argv' in command) return { argv: [...command.argv, ...args], env: {} }
  const needsArguments = args.length > 0 && !PLACES_ARGUMENTS.test(command.script)
  const script = needsArguments ? `${command.script.trimEnd()} "$@"` : command.script
  const words = ['--noprofile', '--norc', '-eo', 'pipefail', '-c', script, 'gate', ...args]
  if (!IS_WINDOWS) return { argv: ['bash', ...words], env: {} }
  const { argv, env } = throughVariables(words)
  return { argv, env: { ...env, ...(args.length > 0 && unconverted(args)) } }
}

/** On Windows, bash mangles a command line from any program but itself. So it takes the words from variables, and starts again. */
function throughVariables(words: string[]): Launch {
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

function stopTree({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  if (!pid) return
  try {
    if (IS_WINDOWS) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'])
    else process.kill(-pid, signal)
  } catch {
    // It has ended already.
  }
}

/** Echoes whole lines, so that no secret is split, and Go's events as the text of `go test -v`. */
function echoLines(stream: Readable, echo: Invocation['echo']): () => void {
  let text = ''
  const onLine = (line: string) => {
    const event = parseEvent(line)
    text += event ? (event.Output ?? '') : `${line}\n`
  }
  const flush = (upTo: number) => {
    if (upTo > 0) echo(text.slice(0, upTo))
    text = text.slice(upTo)
  }
  let lines = lineReader(onLine, () => {})
  stream.on('data', (chunk: Buffer) => {
    try {
      lines.write(chunk)
    } catch {
      lines = lineReader(onLine, () => {})
      text += '[a line too long to show]'
    }
    flush(text.lastIndexOf('\n') + 1)
  })
  return () => {
    lines.end()
    if (text && !text.endsWith('\n')) text += '\n'
    flush(text.length)
  }
}

/** Runs the tests to their end. A signal to Gate, or its own end, stops them and everything that they started. */
export async function runCommand(invocation: Invocation): Promise<number | 'cancelled'> {
  const launch = launchOf(invocation)
  const [program = '', ...args] = launch.argv
  const inherited = Object.entries(process.env).filter(([name]) => !GATES_OWN.test(name))
  const env = { ...Object.fromEntries(inherited), ...invocation.env, ...launch.env }
  const child = spawn(program, args, {
    cwd: invocation.cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: !IS_WINDOWS,
  })
  const streams = [child.stdout, child.stderr].filter((stream) => stream !== null)
  child.stdout?.on('data', invocation.onStdout)
  const flushes = streams.map((stream) => echoLines(stream, invocation.echo))
  const drained = Promise.allSettled(streams.map((stream) => finished(stream)))

  let isCancelled = false
  const cancel = (signal: NodeJS.Signals) => {
    isCancelled = true
    stopTree(child, signal)
    setTimeout(() => stopTree(child, 'SIGKILL'), GRACE_MS).unref()
  }
  const abandon = () => stopTree(child, 'SIGKILL')
  for (const signal of CANCELLING_SIGNALS) process.on(signal, cancel)
  process.on('exit', abandon)
  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals]
    // A server that the tests left running may hold the pipes open for ever.
    await Promise.race([drained, new Promise((resolve) => setTimeout(resolve, GRACE_MS).unref())])
    if (isCancelled) stopTree(child, 'SIGKILL')
    return isCancelled ? 'cancelled' : (code ?? 128 + constants.signals[signal])
  } catch (error) {
    throw new Misuse(`Cannot start "${program}": ${messageOf(error)}.`)
  } finally {
    for (const signal of CANCELLING_SIGNALS) process.off(signal, cancel)
    process.off('exit', abandon)
    for (const stream of streams) stream.destroy()
    for (const flush of flushes) flush()
  }
}
