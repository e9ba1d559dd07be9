import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import * as v from 'valibot'
import type { Naming } from '../github/identity.ts'
import type { Keeping } from '../github/store.ts'
import { Misuse } from '../model/problem.ts'
import { clip } from '../model/words.ts'
import type { CheckOptions } from '../publish/check.ts'
import type { RequestedFiles } from '../publish/requested-files.ts'
import { Redactor } from '../redact/redactor.ts'
import { isPlainWord, secretsInEnvironment } from '../redact/secrets.ts'
import type { ReadOptions } from '../reports/read.ts'
import type { Source } from '../run/collect.ts'
import { PLACEHOLDER, selectorFrom } from '../run/selection.ts'
import type { Rules } from '../verdict/judge.ts'
import { OPTIONS, type Option, type OptionName } from './options.ts'

type CamelCase<S extends string> = S extends `${infer Head}-${infer Tail}` ? `${Head}${Capitalize<CamelCase<Tail>>}` : S
type Values = { [Name in OptionName as CamelCase<Name>]: v.InferOutput<(typeof OPTIONS)[Name]['schema']> }

/** What each stage of the pipeline is told. */
export interface Pipeline {
  source: Source
  reading: ReadOptions
  rules: Rules
  files: RequestedFiles
}

export interface Settings {
  pipeline: Pipeline
  /** The list's path or URL. */
  quarantine: string
  naming: Naming
  keeping: Keeping
  checking: CheckOptions
  token: string
}

/** An empty value means the default, as an unset workflow expression gives one. */
export function parseOption<T>(name: string, option: Option<T>, given: string | undefined): T {
  const fallback = option.default.startsWith('${{') ? '' : option.default
  const parsed = v.safeParse(option.schema, name === 'quarantine' ? (given ?? fallback) : given || fallback)
  if (!parsed.success) throw new Misuse(`${name} takes ${option.takes}, not "${clip(given ?? '', 100)}".`)
  return parsed.output
}

export function redactorFor(...given: string[]): Redactor {
  const found = secretsInEnvironment(process.env)
  const secrets = [...given.flatMap((lines) => lines.split(/\r?\n/)), ...found.filter((value) => !isPlainWord(value))]
  return new Redactor(secrets, found.filter(isPlainWord))
}

function sourceOf(values: Values, argv: string[] | undefined): Source {
  const { report: reports, allowStale, retries, repeatNew, testOutcome, rerunArgs } = values
  const selector = selectorFrom(rerunArgs, values.rerunSeparator)
  const command = argv ? { argv } : values.run ? { script: values.run } : undefined
  const rerunning = repeatNew > 0 ? 'repeat-new' : retries !== 'auto' && retries > 0 && 'retries'
  if (rerunning && !command)
    throw new Misuse(`${rerunning} needs run, since Gate can only rerun tests that it runs itself.`)
  if (!command) return { kind: 'reports', reports, exit: testOutcome, allowStale }
  if (testOutcome !== 'unknown') throw new Misuse('test-outcome does not go with run: Gate sees the exit code itself.')
  const drives = values.drive && !rerunArgs.includes(PLACEHOLDER)
  return { kind: 'command', tests: { command, reports, allowStale }, selector, retries, repeatNew, drives }
}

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
  const { format, partial, autoQuarantine, failOnNotRun, failOnSilenced, matrix, name, historyKey, token } = values
  const repeats = values.duplicateNames === 'retries' ? 'retries' : 'auto'
  return {
    pipeline: {
      source: sourceOf(values, argv),
      reading: { workingDirectory, format, repeats, partial, redactor: redactorFor(token, values.redact) },
      rules: { autoQuarantine, failOnNotRun, failOnSilenced, partial },
      files: {
        sphereReport: inWorkingDirectory(values.sphereReport || process.env.SE_PATH_FINAL_TESTS_REPORT),
        dashboard: inWorkingDirectory(values.dashboard),
        dashboardOutput: values.dashboardOutput,
      },
    },
    quarantine: values.quarantine,
    naming: { matrix, name, historyKey },
    keeping: { historyDir: values.historyDir && resolve(cwd, values.historyDir), backup: values.backup },
    checking: { when: values.check, reportOnly: values.reportOnly },
    token,
  }
}
