import { Line } from '../line.ts'
import type { Orders } from '../protocol.ts'
import { ARGUMENTS, exitOf, PROGRAM, startProgram } from '../stand-in.ts'
import { onlyInforms, optionsToReproduce, withoutLogFile } from './arguments.ts'
import { Build } from './build.ts'
import { type Classes, compile, install } from './extension.ts'
import { patternsByExecution } from './patterns.ts'
import { doneBefore, resumes, unfinishedAfter } from './resuming.ts'

const asGiven = () => exitOf(startProgram(ARGUMENTS))

/** For `Orders.java`. */
function ordersToExtension(orders: Orders): string[][] {
  if (resumes(orders)) return [['resume'], ...doneBefore(orders).map((key) => ['done', key])]
  return [['rerun'], ...patternsByExecution(orders.tests, orders.scope).map((words) => ['run', ...words])]
}

async function main(): Promise<number> {
  const line = onlyInforms(ARGUMENTS) ? undefined : Line.claim()
  if (!line) return asGiven()
  const { orders, scratch } = line
  const classes = (orders?.memo as Classes | undefined) ?? (await compile(scratch))
  if (typeof classes === 'string') {
    line.send({ type: 'unhooked', runner: 'maven', why: classes })
    return orders ? 1 : asGiven()
  }

  const extension = install(scratch, classes, orders ? ordersToExtension(orders) : [])
  const exit = await exitOf(startProgram([...(orders ? withoutLogFile(ARGUMENTS) : ARGUMENTS), extension]))
  const build = new Build(scratch)
  if (!orders && build.reports.length === 0 && (exit === 0 || !build.plansTests)) return exit

  line.start('maven', [PROGRAM, ...optionsToReproduce(ARGUMENTS)])
  line.send(...build.reports, ...build.problems(exit))
  return line.settle({ exit, unfinished: unfinishedAfter(build, orders), memo: classes })
}

void main().then((code) => (process.exitCode = code))
