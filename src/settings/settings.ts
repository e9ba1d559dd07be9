import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import * as v from 'valibot'
import { Misuse } from '../model/problem.ts'
import { clip } from '../model/words.ts'
import { Redactor } from '../redact/redactor.ts'
import { secretsInEnvironment } from '../redact/secrets.ts'
import type { Command } from '../rerun/command.ts'
import { cannotSelect, type Selector, selectorFrom } from '../rerun/selection.ts'
import { OPTIONS, type Option, type OptionName } from './options.ts'

type CamelCase<S extends string> = S extends `${infer Head}-${infer Tail}` ? `${Head}${Capitalize<CamelCase<Tail>>}` : S
type Values = { [Name in OptionName as CamelCase<Name>]: v.InferOutput<(typeof OPTIONS)[Name]['schema']> }

export interface Settings extends Values {
  command: Command | undefined
  selector: Selector | undefined
  redactor: Redactor
}

/** An empty value means the default, as an unset workflow expression gives one. */
export function parseOption<T>(name: string, option: Option<T>, given: string | undefined): T {
  const fallback = option.default.startsWith('${{') ? '' : option.default
  const parsed = v.safeParse(option.schema, name === 'quarantine' ? (given ?? fallback) : given || fallback)
  if (!parsed.success) throw new Misuse(`${name} takes ${option.takes}, not "${clip(given ?? '', 100)}".`)
  return parsed.output
}

export const redactorFor = (...secrets: string[]): Redactor =>
  new Redactor([...secrets.flatMap((lines) => lines.split(/\r?\n/)), ...secretsInEnvironment(process.env)])

/** Validates the action's inputs or the command line's options. Throws `Misuse`. */
export function parseSettings(read: (name: OptionName) => string | undefined, cwd: string, argv?: string[]): Settings {
  const entries = Object.entries<Option>(OPTIONS).map(([name, option]) => [
    name.replace(/-./g, (dash) => dash.slice(1).toUpperCase()),
    parseOption(name, option, read(name as OptionName)),
  ])
  const values = Object.fromEntries(entries) as Values
  const workingDirectory = resolve(cwd, values.workingDirectory)
  if (!statSync(workingDirectory, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Misuse(`working-directory takes a folder, and there is none at ${workingDirectory}.`)
  }
  const inWorkingDirectory = (path: string | undefined) => (path ? resolve(workingDirectory, path) : '')
  const selector = selectorFrom(values.rerunArgs, values.rerunSeparator)
  const command = argv ? { argv } : values.run ? { script: values.run } : undefined
  if (values.retries > 0 && !command)
    throw new Misuse('retries needs run, since Gate can only rerun tests that it runs itself.')
  if (values.retries > 0 && !selector && values.format !== 'auto' && values.format !== 'gotest') throw cannotSelect()
  if (command && values.testOutcome !== 'unknown')
    throw new Misuse('test-outcome does not go with run: Gate sees the exit code itself.')
  return {
    ...values,
    workingDirectory,
    historyDir: values.historyDir && resolve(cwd, values.historyDir),
    sphereReport: inWorkingDirectory(values.sphereReport || process.env.SE_PATH_FINAL_TESTS_REPORT),
    dashboard: inWorkingDirectory(values.dashboard),
    command,
    selector,
    redactor: redactorFor(values.token, values.redact),
  }
}
