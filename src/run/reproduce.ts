import { relative, resolve } from 'node:path'
import { hasFailed, type Test, withAttempts } from '../model/test.ts'
import type { ReadOptions } from '../reports/read.ts'
import type { Call } from './call.ts'
import { DRIVERS } from './runners/drivers.ts'
import { quoted } from './script.ts'

const slashed = (path: string): string => path.replaceAll('\\', '/')

/** Gives each failed test the command that runs it again, from the folder that Gate runs the tests in. */
export function withReproduction(
  tests: readonly Test[],
  { start, run, within }: Call,
  { workingDirectory, redactor }: ReadOptions,
): readonly Test[] {
  if (!start) return tests
  const driver = DRIVERS[start.runner]
  const folder = slashed(relative(workingDirectory, start.cwd))
  return tests.map((test, row) => {
    if (!hasFailed(test)) return test
    const { suite, name, group, finding, role } = test
    const file = group.file && slashed(relative(start.cwd, resolve(workingDirectory, group.file)))
    const scope = finding?.kind === 'needs-company' || role === 'load-error' ? 'company' : 'alone'
    const chosen = { suite, name: within.get(run.tests[row] as Test) ?? name, file }
    const words = [...start.command, ...driver.select(chosen, scope)]
    const command = words.map((word) => quoted(redactor.cleanName(word))).join(' ')
    return withAttempts({ ...test, reproduce: folder ? `cd ${quoted(folder)} && ${command}` : command }, test.attempts)
  })
}
