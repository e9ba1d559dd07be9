import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { pathFrom } from '../hooks/paths.ts'
import { hasFailed, type Test, withAttempts } from '../model/test.ts'
import { isPlainWord } from '../redact/secrets.ts'
import type { ReadOptions } from '../reports/read.ts'
import type { Call } from './call.ts'
import { DRIVERS } from './runners/drivers.ts'
import { quoted } from './script.ts'

/** A workflow may have put a secret in the command, and only the runner knows that it is one. */
function withoutLikelySecrets(words: readonly string[], cwd: string): string[] {
  const isHarmless = (value: string) =>
    /^\d{0,5}[a-z]?$/.test(value) || isPlainWord(value) || existsSync(resolve(cwd, value))
  return words.map((word, place) => {
    // A Gradle task starts with a colon.
    const isValue = !/^[-:]/.test(word) && /^-[^=]*$/.test(words[place - 1] ?? '')
    const valueStart = word.indexOf('=') + 1
    return (isValue || valueStart > 0) && !isHarmless(word.slice(valueStart))
      ? `${word.slice(0, isValue ? 0 : valueStart)}***`
      : word
  })
}

/** Gives each failed test the command that runs it again, from the folder that Gate runs the tests in. */
export function withReproduction(
  tests: readonly Test[],
  { start, run, within }: Call,
  { workingDirectory, redactor }: ReadOptions,
): readonly Test[] {
  if (!start) return tests
  const folder = pathFrom(workingDirectory, start.cwd)
  const asText = (words: string[]) => words.map((word) => quoted(redactor.cleanName(word))).join(' ')
  const lineOf = (words: string[]) => (folder ? `${asText(['cd', folder])} && ` : '') + asText(words)
  const published = withoutLikelySecrets(start.command, start.cwd)
  return tests.map((test, row) => {
    if (!hasFailed(test)) return test
    const { suite, name, group, finding, role } = test
    const file = group.file && pathFrom(start.cwd, resolve(workingDirectory, group.file))
    const scope = finding?.kind === 'needs-company' || role === 'load-error' ? 'company' : 'alone'
    const choice = DRIVERS[start.runner].select(
      { suite, name: within.get(run.tests[row] as Test) ?? name, file },
      scope,
    )
    const reproduce = { command: lineOf([...start.command, ...choice]), published: lineOf([...published, ...choice]) }
    return withAttempts({ ...test, reproduce }, test.attempts)
  })
}
