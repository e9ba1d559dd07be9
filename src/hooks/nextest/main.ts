import { Line } from '../line.ts'
import { ARGUMENTS, exitOf, PROGRAM, startProgram } from '../stand-in.ts'
import { Arguments } from './arguments.ts'
import { Run } from './run.ts'

async function main(): Promise<number> {
  const args = new Arguments(ARGUMENTS)
  // `cargo llvm-cov nextest` starts nextest itself, and that call is the one to drive.
  const line = args.runsTests ? Line.claim() : undefined
  if (!line) return exitOf(startProgram(ARGUMENTS))
  line.start('nextest', [PROGRAM, ...args.toReproduce()])
  const run = new Run(line, args)
  return line.settle(await (line.orders ? run.obey(line.orders) : run.first()))
}

void main().then((code) => (process.exitCode = code))
