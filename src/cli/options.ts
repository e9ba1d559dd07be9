import { type Command, Option as Flag } from 'commander'
import type { Exit } from '../model/run.ts'
import { OPTIONS, type Option, type OptionName, TAKES_BOOLEAN } from '../settings/options.ts'
import { parseOption, parseSettings, type Settings } from '../settings/settings.ts'

/** Options as they were typed, by their dashed names. */
export type Typed = Record<string, string | undefined>

/** The action's inputs that mean nothing outside a workflow, or that some commands take in another way. */
const NOT_JUDGING = [
  'report',
  'test-outcome',
  'allow-stale',
  'name',
  'matrix',
  'history-key',
  'history-dir',
  'backup',
  'check',
  'run',
  'retries',
  'repeat-new',
  'drive',
  'rerun-args',
  'rerun-separator',
  'token',
  'sphere-report',
  'dashboard',
  'dashboard-output',
]
export const JUDGING = (Object.keys(OPTIONS) as OptionName[]).filter((name) => !NOT_JUDGING.includes(name))

const isBoolean = (name: string): boolean => (OPTIONS as Record<string, Option>)[name]?.takes === TAKES_BOOLEAN

export function addOption(command: Command, name: string, { description, default: fallback, takes }: Option): void {
  const plain = description.replaceAll('`', '')
  if (takes !== TAKES_BOOLEAN) command.option(`--${name} <value>`, fallback ? `${plain} Default: ${fallback}` : plain)
  else {
    const isOn = fallback === 'true'
    command.addOption(new Flag(`--${name}`, plain).hideHelp(isOn))
    command.addOption(
      new Flag(`--no-${name}`, `Do not: ${plain.charAt(0).toLowerCase()}${plain.slice(1)}`).hideHelp(!isOn),
    )
  }
}

export function addInputs(command: Command, names: readonly OptionName[]): Command {
  for (const name of names) addOption(command, name, OPTIONS[name])
  return command
    .option('--history <folder>', 'Where the history is kept. Default: .gate')
    .option('--history-key <key>', "Which of the folder's histories to use, as the action's input of that name.")
}

/** People who know the action write `--partial true` or `--auto-quarantine=false`. */
export function withPlainFlags(args: string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length
  const plain: string[] = []
  for (let index = 0; index < end; index++) {
    const arg = args[index] as string
    const [, name = '', attached] = /^--([\w-]+)(?:=(.*))?$/s.exec(arg) ?? []
    const value = isBoolean(name)
      ? (attached ?? (/^(true|false)$/i.test(args[index + 1] ?? '') ? args[++index] : undefined))
      : undefined
    if (value === undefined) plain.push(arg)
    else plain.push(parseOption(name, OPTIONS[name as 'partial'], value) ? `--${name}` : `--no-${name}`)
  }
  return [...plain, ...args.slice(end)]
}

export function typedOptions(command: Command): Typed {
  const values = command.opts<Record<string, unknown>>()
  const given = command.options.filter((flag) => values[flag.attributeName()] !== undefined)
  return Object.fromEntries(
    given.map((flag) => [flag.name().replace(/^no-/, ''), String(values[flag.attributeName()])]),
  )
}

export const settingsFrom = (typed: Typed, argv?: string[]): Settings =>
  parseSettings((name) => typed[name], process.cwd(), argv)

/** Paths from a command line or a manifest are not split at commas, as the `report` input is. */
export function withReports(settings: Settings, reports: string[], exit?: Exit): Settings {
  const { pipeline } = settings
  if (pipeline.source.kind !== 'reports') return settings
  return {
    ...settings,
    pipeline: { ...pipeline, source: { ...pipeline.source, reports, exit: exit ?? pipeline.source.exit } },
  }
}
