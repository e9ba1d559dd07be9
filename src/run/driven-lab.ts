import { resolve } from 'node:path'
import { type Scope, SESSION_VARIABLE, type Start, type Wanted } from '../hooks/protocol.ts'
import { endOfOutput } from '../model/output.ts'
import { blocker, type Problem, warning } from '../model/problem.ts'
import { emptyRun, type Run } from '../model/run.ts'
import { isFailed, type Test, testKey } from '../model/test.ts'
import { count, duration } from '../model/words.ts'
import type { Setting } from './attempt.ts'
import { type Call, readCall } from './call.ts'
import { runCommand } from './command.ts'
import { goFamilyOf, hasRun, isBlocked, type Lab, type Observed, ownFailures, type Request } from './lab.ts'
import { DRIVERS, titleOf } from './runners/drivers.ts'
import { Session } from './session.ts'

export const drivenKey = (test: Test): string => `${test.group.unit ?? test.group.file ?? ''}\0${testKey(test)}`

export const wantedOf = (
  { suite, name, rawName, group }: Test,
  workingDirectory: string,
): Wanted & { suite: string } => ({
  suite,
  name: rawName ?? name,
  file: group.file && resolve(workingDirectory, group.file),
  report: group.report,
  unit: group.unit,
})

const HOW: Record<Exclude<Scope, 'rest'>, string> = {
  alone: 'alone',
  file: 'by file or package',
  company: 'in the same company',
}

/** One line stands for a rerun, so that the runner's own summary stays the last. */
function summaryOf({ scope, tests }: Request, seen: readonly Test[], ms: number): string {
  const wanted = new Set(tests.map(drivenKey))
  const shown = scope === 'rest' ? seen : seen.filter((test) => wanted.has(drivenKey(test)))
  const [passed, failed] = [shown.filter((test) => hasRun(test) && !isFailed(test)), ownFailures(shown)]
  const what =
    scope === 'rest' ? 'ran what a failure had cut short' : `reran ${count(tests.length, 'test')} ${HOW[scope]}`
  return `Gate ${what}: ${passed.length} passed, ${failed.length} failed (${duration(ms)}).\n`
}

/** Starts a runner again as it was started, under orders, and without the script around it. */
export function drivenLab(start: Start, memo: unknown, { reading, echo }: Setting): Lab {
  const { workingDirectory, redactor } = reading
  const title = titleOf(start.runner)

  const isSetUp = DRIVERS[start.runner].isSetUp
  const suiteOf = ({ group, suite }: Test) => `${group.unit}\0${suite}`
  // A failed set-up kept its suite's tests from running.
  const familyOf = (test: Test) => (isSetUp ? suiteOf(test) : goFamilyOf(test))

  /** A set-up has no entry once it works, and its suite's tests show that it did. */
  function withPassedSetUps(seen: Run, wanted: readonly Test[]): Run {
    const entries = new Set(seen.tests.map(drivenKey))
    const suites = new Set(seen.tests.filter(hasRun).map(suiteOf))
    const passed = wanted
      .filter((test) => isSetUp?.(test) && !entries.has(drivenKey(test)) && suites.has(suiteOf(test)))
      .map(({ group, suite, name }): Test => ({ group, suite, name, durationMs: undefined, outcome: 'passed' }))
    return { ...seen, tests: [...seen.tests, ...passed] }
  }

  /** The hook was told that its failures are forgiven, so an exit code has another cause. */
  function problemsOf(call: Call | undefined, exit: number, output: string): Problem[] {
    const { tests = [], problems = [] } = call?.run ?? {}
    if (isBlocked({ problems }) || (call?.end ? exit === 0 : tests.some(({ outcome }) => outcome === 'crashed')))
      return problems.filter(({ blocks }) => blocks)
    const problem = call
      ? blocker('exit-status', `A rerun of ${title} exited with ${exit}, and no failed test explains that.`)
      : warning('rerun', `A rerun of ${title} exited with ${exit} before it ran any test.`)
    return [{ ...problem, output: output.trim() || undefined }]
  }

  async function run(request: Request): Promise<Observed> {
    const wanted = (tests: readonly Test[]) => tests.map((test) => wantedOf(test, workingDirectory))
    const { scope, tests, without, unfinished } = request
    const orders = { scope, tests: wanted(tests), without: wanted(without), unfinished: [...unfinished], memo }
    const session = new Session(workingDirectory, orders)
    const started = Date.now()
    let output = ''
    let call: Call | undefined
    try {
      const launch = { argv: start.argv, cwd: start.cwd, env: { ...start.env, [SESSION_VARIABLE]: session.folder } }
      const running = runCommand(launch, (text) => {
        const clean = redactor.clean(text)
        output = endOfOutput(output + clean)
        // The rest has never run, so its output is news.
        return scope === 'rest' ? echo(clean) : undefined
      })
      const exit = await session.serve(running, async (log) => {
        call = readCall(log, reading)
        return 'pass'
      })
      for (const log of session.unanswered()) call ??= readCall(log, reading)
      const seen = withPassedSetUps(call?.run ?? emptyRun('unknown'), tests)
      await echo(summaryOf(request, seen.tests, Date.now() - started))
      return {
        run: { ...seen, problems: problemsOf(call, exit, output) },
        unfinished: call?.end?.unfinished ?? unfinished,
      }
    } finally {
      session.close()
    }
  }

  return { isDriven: true, keyOf: drivenKey, familyOf, run }
}
