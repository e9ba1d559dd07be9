import { existsSync } from 'node:fs'
import type { Answer, Wanted } from '../hooks/protocol.ts'
import type { Run } from '../model/run.ts'
import { isFailed, type QuietTest, type Test, testKey } from '../model/test.ts'
import { foldAttempt, sameTrial } from '../reports/attempts.ts'
import { exitProblems } from '../reports/exit.ts'
import { attempt, type Setting } from './attempt.ts'
import { type Call, readCall } from './call.ts'
import { wantedOf } from './driven-lab.ts'
import { joined } from './joined.ts'
import { ask } from './lab.ts'
import { scriptLab } from './script-lab.ts'
import { type Selector, selectorFor } from './selection.ts'

/** Runs the command with its runners under orders to run only these tests. `answer` gets each runner as it ends. */
export async function underOrders(
  setting: Setting,
  tests: Wanted[],
  answer: (call: Call) => Promise<Answer>,
): Promise<number> {
  const take = (log: string) => answer(readCall(log, setting.reading))
  const orders = { scope: 'alone' as const, tests, without: [], unfinished: [] }
  return (await attempt(setting, { listener: { orders, answer: take, mourn: take } })).exit
}

/** The last run may have had a report's names, of which only the test's own is likely to be the runner's too. */
async function throughRunners(setting: Setting, chosen: readonly Test[]): Promise<Run[]> {
  const wanted = chosen.map((test) => wantedOf(test, setting.reading.workingDirectory))
  const calls: Call[] = []
  const exit = await underOrders(
    setting,
    wanted.map(({ name, file }) => ({ name, file: file && existsSync(file) ? file : undefined })),
    async (call) => {
      calls.push(call)
      return 'as-is'
    },
  )
  const run = joined(calls.map((call) => call.run))
  const [exact, named] = [Map.groupBy(run.tests, testKey), Map.groupBy(run.tests, ({ name }) => name)]
  const tests = chosen.flatMap((test) =>
    (exact.get(testKey(test)) ?? named.get(test.name) ?? []).map((result) => ({ ...result, suite: test.suite })),
  )
  return [{ ...run, tests, problems: [...exitProblems(exit, run.tests.some(isFailed), run.problems), ...run.problems] }]
}

async function throughScript(setting: Setting, tests: readonly Test[], given: Selector | undefined): Promise<Run[]> {
  const select = selectorFor(
    given,
    tests.every(({ group }) => group.isGoPackage),
  )
  const seen = await ask(scriptLab(setting, select, []), { scope: 'alone', tests, without: [], unfinished: [] })
  return seen.map(({ run }) => run)
}

/** Runs only these tests, once. Each stays not-run unless the command reports it. */
export async function runChosen(
  setting: Setting,
  chosen: readonly QuietTest[],
  how: Selector | 'driven' | undefined,
): Promise<Run> {
  const runs = await (how === 'driven' ? throughRunners(setting, chosen) : throughScript(setting, chosen, how))
  const tests = runs.reduce<readonly Test[]>((earlier, run) => foldAttempt(earlier, run.tests, sameTrial), chosen)
  return { ...joined(runs), tests, wasRerun: true }
}
