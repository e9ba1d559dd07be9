import { text } from 'node:stream/consumers'
import type { Event, Named } from '../protocol.ts'
import { exitOf, startProgram } from '../stand-in.ts'
import type { Arguments } from './arguments.ts'

interface Listed {
  'rust-suites': Record<string, { testcases?: Record<string, { 'filter-match': { status: string; reason?: string } }> }>
}

export interface Listing {
  /** Those that the command selects. */
  tests: Named[]
  /** Whether a filterset of the binary alone would run no more than these. */
  isWhole(binary: string, names: string[]): boolean
}

export async function listTests(args: Arguments): Promise<Listing | Extract<Event, { type: 'problem' }>> {
  const child = startProgram(args.toList(), { stdio: ['ignore', 'pipe', 'pipe'] })
  const [exit, json = '', output] = await Promise.all([
    exitOf(child),
    ...[child.stdout, child.stderr].map((stream) => (stream ? text(stream) : '')),
  ])
  if (exit !== 0) return { type: 'problem', message: 'nextest could not list the tests that it was to run.', output }
  const binaries = (JSON.parse(json) as Listed)['rust-suites']
  const matchesIn = (binary: string) =>
    Object.entries(binaries[binary]?.testcases ?? {}).map(([name, test]) => ({ name, ...test['filter-match'] }))
  return {
    tests: Object.keys(binaries).flatMap((suite) =>
      matchesIn(suite).flatMap(({ name, status }) => (status === 'matches' ? [{ suite, name }] : [])),
    ),
    isWhole: (binary, names) => matchesIn(binary).filter(({ reason }) => reason !== 'ignored').length === names.length,
  }
}
