// Stands in for `node --test`, which takes its reporters before it loads any other code.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { inDist, pathKey, withoutHooks } from '../environment.ts'
import { Line } from '../line.ts'
import { hasOption, withoutOptions } from '../options.ts'
import { ARGUMENTS, exitOf, PROGRAM, startProgram } from '../stand-in.ts'
import { defaultReporting, type NodeCommand, REPORTING_OPTIONS, readCommand, runsTests } from './command.ts'
import { endingOf } from './ending.ts'
import type { Noted } from './events.ts'
import { COVERAGE_OPTION, NAME_OPTION, rerunOf } from './obey.ts'
import { Outline } from './outline.ts'

const NOT_FOR_PEOPLE = {
  valued: [...REPORTING_OPTIONS, NAME_OPTION, '--test-shard', '--test-rerun-failures'],
  flags: [COVERAGE_OPTION],
}

function whyNotDriven({ options, knows }: NodeCommand): string | undefined {
  if (!knows('--test-force-exit')) return 'it is older than 20.14'
  if (hasOption(options, '--experimental-config-file', '--experimental-default-config-file'))
    return 'a configuration file may hold reporters that Gate cannot see'
  return undefined
}

/** A last line with no end is one that a dying Node had only begun. */
const eventsIn = (path: string): Noted[] =>
  (existsSync(path) ? readFileSync(path, 'utf8') : '')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))

async function drive(line: Line, given: NodeCommand): Promise<number> {
  line.start('node-test', [PROGRAM, ...withoutOptions(given.options, NOT_FOR_PEOPLE)])
  const rerun = line.orders && rerunOf(given, line.orders)
  const command = rerun?.command ?? given
  if (command.inherited.length < given.inherited.length) process.env.NODE_OPTIONS = command.inherited.join(' ')
  const path = join(line.scratch, 'events')
  const reporting = [
    ...defaultReporting(command),
    `--test-reporter=${pathToFileURL(inDist('hook-node-test-reporter.cjs'))}`,
    `--test-reporter-destination=${path}`,
  ]
  const exit = await exitOf(startProgram([...command.options, ...reporting, ...command.paths]))
  const { events, end, exitIfTestsHadPassed } = endingOf(new Outline(eventsIn(path)), exit, given, rerun)
  for (const event of events) line.send(event)
  return line.settle(end, exitIfTestsHadPassed)
}

async function main(): Promise<number> {
  const hooked = { ...process.env }
  const line = Line.claim()
  withoutHooks(process.env)
  const command = readCommand(PROGRAM, ARGUMENTS)
  if (!line || !runsTests(command)) {
    // `--test` is a script's own argument, and the script may start a runner. Only the shim stays out of the way.
    const path = pathKey(hooked)
    return exitOf(startProgram(ARGUMENTS, { env: { ...hooked, [path]: process.env[path] } }))
  }
  const why = whyNotDriven(command)
  if (!why) return drive(line, command)
  line.send({ type: 'unhooked', runner: 'node-test', why })
  return exitOf(startProgram(ARGUMENTS))
}

main().then((exit) => (process.exitCode = exit))
