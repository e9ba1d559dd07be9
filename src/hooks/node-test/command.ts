import { spawnSync } from 'node:child_process'
import { hasOption, valuesOf } from '../options.ts'

/** A command line of `node`, as that very Node reads it. */
export interface NodeCommand {
  major: number
  /** Each with its value after `=`, where it has a long name. */
  options: string[]
  /** Files, folders and globs. */
  paths: string[]
  /** Those of `NODE_OPTIONS`. */
  inherited: string[]
  knows(option: string): boolean
}

/** It splits at spaces outside double quotes. The words keep their quotes, so that they can be joined again. */
const wordsOf = (text = ''): string[] => text.match(/(?:"(?:\\.|[^"\\])*"|[^ ])+/g) ?? []

/** Only Node's help tells which of its options take a value, and so where the options end. */
export function readCommand(program: string, args: readonly string[]): NodeCommand {
  const ask = (option: string) =>
    spawnSync(program, [option], { encoding: 'utf8', env: { ...process.env, NODE_OPTIONS: '', NODE_V8_COVERAGE: '' } })
      .stdout ?? ''
  const described = Array.from(ask('--help').matchAll(/^ {2}(-[\w-]+(?:, -[\w-]+)*)(=?)/gm))
  const namesIn = (lines: typeof described) => new Set(lines.flatMap(([, names = '']) => names.split(', ')))
  const [known, valued] = [namesIn(described), namesIn(described.filter(([, , equals]) => equals))]

  const options: string[] = []
  const rest = [...args]
  for (let option = rest[0]; option?.startsWith('-'); option = rest[0]) {
    rest.shift()
    if (option === '--') break
    if (!valued.has(option)) options.push(option)
    else options.push(...(option.startsWith('--') ? [`${option}=${rest.shift()}`] : [option, rest.shift() ?? '']))
  }
  const major = Number.parseInt(ask('--version').slice(1), 10)
  return { major, options, paths: rest, inherited: wordsOf(process.env.NODE_OPTIONS), knows: (name) => known.has(name) }
}

export const runsTests = ({ options }: NodeCommand): boolean =>
  options.includes('--test') && !hasOption(options, '--watch', '--help', '-h', '--version', '-v')

/** Whether each file has a process to itself. */
export const isIsolated = ({ inherited, options }: NodeCommand): boolean =>
  valuesOf([...inherited, ...options], '--test-isolation', '--experimental-test-isolation').at(-1) !== 'none'

export const REPORTING_OPTIONS = ['--test-reporter', '--test-reporter-destination']

/** Node's defaults for the console lapse beside a second reporter, so they are spelled out. */
export function defaultReporting({ inherited, options, major }: NodeCommand): string[] {
  const [reporters, destinations] = REPORTING_OPTIONS.map((name) => valuesOf([...inherited, ...options], name).length)
  if (destinations !== 0) return []
  const reporter = major >= 23 || process.stdout.isTTY ? 'spec' : 'tap'
  return [...(reporters === 0 ? [`--test-reporter=${reporter}`] : []), '--test-reporter-destination=stdout']
}
