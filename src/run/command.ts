import { type ChildProcess, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { constants } from 'node:os'
import type { Readable } from 'node:stream'
import { finished } from 'node:stream/promises'
import { spawn } from 'cross-spawn'
import type { Environment } from '../hooks/environment.ts'
import { Misuse, messageOf } from '../model/problem.ts'
import { parseEvent } from '../reports/go/events.ts'
import { lineReader } from '../reports/text.ts'

/** Shows output. While a promise that it gives is pending, the command's output is held back. */
export type Echo = (text: string) => Promise<void> | void

export interface Launch {
  argv: string[]
  cwd: string
  env: Environment
}

/** A signal to Gate stopped the tests. */
export class Cancelled extends Error {}

export const IS_WINDOWS = process.platform === 'win32'
const CANCELLING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
const GRACE_MS = 2000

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
function echoLines(stream: Readable, echo: Echo, isRunning: () => boolean): () => void {
  let text = ''
  const onLine = (line: string) => {
    const event = parseEvent(line)
    text += event ? (event.Output ?? '') : `${line}\n`
  }
  const flush = (upTo: number) => {
    const shown = upTo > 0 ? echo(text.slice(0, upTo)) : undefined
    text = text.slice(upTo)
    if (!shown || !isRunning()) return
    stream.pause()
    void shown.then(() => stream.resume())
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

/** Runs a program to its end. A signal to Gate, or its own end, stops it and everything that it started. */
export async function runCommand(
  { argv: [program = '', ...args], cwd, env }: Launch,
  echo: Echo,
  onStdout?: (bytes: Uint8Array) => void,
): Promise<number> {
  const child = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'], detached: !IS_WINDOWS })
  const streams = [child.stdout, child.stderr].filter((stream) => stream !== null)
  if (onStdout) child.stdout?.on('data', onStdout)
  let isRunning = true
  const flushes = streams.map((stream) => echoLines(stream, echo, () => isRunning))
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
    const [code, signal] = (await once(child, 'exit').catch((error) => {
      throw new Misuse(`Cannot start "${program}": ${messageOf(error)}.`)
    })) as [number | null, NodeJS.Signals]
    // What is left in the pipes is little, and a slow reader must not cost it.
    isRunning = false
    for (const stream of streams) stream.resume()
    // A server that the tests left running may hold the pipes open for ever.
    await Promise.race([drained, new Promise((resolve) => setTimeout(resolve, GRACE_MS).unref())])
    if (!isCancelled) return code ?? 128 + constants.signals[signal]
    stopTree(child, 'SIGKILL')
    throw new Cancelled()
  } finally {
    for (const signal of CANCELLING_SIGNALS) process.off(signal, cancel)
    process.off('exit', abandon)
    for (const stream of streams) stream.destroy()
    for (const flush of flushes) flush()
  }
}
