import { Line } from '../line.ts'
import { doneBefore, resumes, unfinishedAfter } from '../maven/resuming.ts'
import type { Orders } from '../protocol.ts'
import { ARGUMENTS, exitOf, PROGRAM, startProgram } from '../stand-in.ts'
import { optionsToReproduce } from './arguments.ts'
import { Build, type TestTask } from './build.ts'
import { rerunOf } from './rerun.ts'

/** `tasks`: those of the user's own command, which a rerun chooses from. */
async function run(scratch: string, orders: Orders | undefined): Promise<{ build: Build; tasks: TestTask[] }> {
  const asGiven = async (...options: string[]) => {
    const build = await Build.run(scratch, undefined, options)
    return { build, tasks: build.testTasks }
  }
  if (!orders) return asGiven()
  const known = orders.memo as TestTask[] | undefined
  if (resumes(orders)) return { build: await Build.run(scratch, { done: doneBefore(orders) }), tasks: known ?? [] }
  if (known) return { build: await Build.run(scratch, rerunOf(orders, known, scratch)), tasks: known }
  const planned = await asGiven('--dry-run')
  return planned.tasks.length > 0 ? run(scratch, { ...orders, memo: planned.tasks }) : planned
}

/** `--tests` belongs to the task before it, and fails in each project that has no such test. */
function tasksToReproduce({ testTasks }: Build): string[] {
  const [first, ...others] = testTasks
  return first && others.length === 0 ? [first.path] : ['--continue', first?.path.split(':').at(-1) ?? 'test']
}

async function main(): Promise<number> {
  const line = Line.claim()
  if (!line) return exitOf(startProgram(ARGUMENTS))
  const { build, tasks } = await run(line.scratch, line.orders)
  const { exit, reports, tooOld } = build
  if (tooOld) line.send({ type: 'unhooked', runner: 'gradle', why: `Gradle ${tooOld} is older than 7.0` })
  if (tooOld || (!line.orders && reports.length === 0 && (exit === 0 || tasks.length === 0))) return exit

  line.start('gradle', [PROGRAM, ...optionsToReproduce(ARGUMENTS), ...tasksToReproduce(build)])
  line.send(...reports, ...build.problems)
  return line.settle({ exit, unfinished: unfinishedAfter(build, line.orders), memo: tasks })
}

void main().then((code) => (process.exitCode = code))
