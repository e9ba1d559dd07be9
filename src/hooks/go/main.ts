// Stands in for `go`: runs `go test` with `-json`, and prints what the user's own command would.
import { appendFileSync, openSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { writeTo } from '../../model/log.ts'
import { parseEvent } from '../../reports/go/events.ts'
import { lineReader } from '../../reports/text.ts'
import { Line } from '../line.ts'
import { ARGUMENTS, exitOf, startProgram } from '../stand-in.ts'
import { flagOf, type GoTest, parseGoTest } from './arguments.ts'
import { Console } from './console.ts'
import { commandsFor, type Memo, shownCommand } from './orders.ts'
import { Packages } from './packages.ts'
import { mergeProfiles } from './profile.ts'

const RUNS_NO_TESTS = ['c', 'list', 'n', 'fuzz', 'h', 'help']

function consoleFor(command: GoTest): Console | undefined {
  if (flagOf(command, 'json')) return undefined
  const showsPassing = command.packages.length === 0 || flagOf(command, 'bench')
  return new Console(flagOf(command, 'v') ? 'verbose' : showsPassing ? 'passing' : 'failing')
}

/** Keeps the events in `file`. With no `shown`, they are passed on as they are. */
async function test(args: string[], file: number, packages: Packages, shown: Console | undefined): Promise<number> {
  const child = startProgram(args, { stdio: ['inherit', 'pipe', 'inherit'] })
  const exit = exitOf(child)
  let text = ''
  const onLine = (line: string) => {
    const event = parseEvent(line)
    if (event) packages.add(event)
    if (!event || !shown) text += `${line}\n`
    else if (event.Action === 'build-output') process.stderr.write(event.Output ?? '')
    else text += shown.add(event)
  }
  const lines = lineReader(onLine, () => {})
  const flush = async () => {
    const due = text
    text = ''
    if (due) await writeTo(process.stdout, due)
  }
  for await (const chunk of child.stdout ?? []) {
    appendFileSync(file, chunk)
    lines.write(chunk)
    await flush()
  }
  lines.end()
  text += shown?.end() ?? ''
  await flush()
  return exit
}

async function drive(command: GoTest, line: Line): Promise<number> {
  const { orders, scratch } = line
  line.start('go', shownCommand(command))
  const path = join(scratch, 'go-test.json')
  const [file, packages, shown] = [openSync(path, 'a'), new Packages(), consoleFor(command)]
  const first = [...command.start, '-json', ...command.given.filter((word) => !/^--?json=(?:0|f|false)$/i.test(word))]
  let exit = 0
  for (const args of orders ? commandsFor(command, orders, scratch) : [first])
    exit = Math.max(exit, await test(args, file, packages, shown))
  if (shown && packages.failed.size > 0 && command.packages.length > 0) await writeTo(process.stdout, 'FAIL\n')

  const ended = new Set([...packages.passed, ...packages.failed])
  if (ended.size > 0) line.send({ type: 'report', path })
  const left = orders?.unfinished.filter((name) => orders.scope === 'alone' || !ended.has(name)) ?? []
  const found =
    orders?.scope === 'alone' ? [] : await packages.unfinished(command, !orders && flagOf(command, 'failfast') !== '')
  const memo: Memo = { seeds: packages.seeds, folder: scratch }
  // A failed test gives 1, and a build that fails is in the events.
  const code = line.settle(
    { exit, unfinished: [...left, ...found], memo },
    exit === 1 && packages.failed.size > 0 ? 0 : exit,
  )

  const profile = flagOf(command, 'coverprofile')
  const folder = command.start.find((word) => word !== 'test' && word !== '-C')?.replace(/^-C=/, '') ?? ''
  if (profile && !orders && exit !== 0 && code === 0)
    mergeProfiles(resolve(folder, flagOf(command, 'outputdir'), profile), scratch)
  return code
}

const command = parseGoTest(ARGUMENTS)
const line = command && !RUNS_NO_TESTS.some((name) => flagOf(command, name)) ? Line.claim() : undefined
// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => {})
void (command && line ? drive(command, line) : exitOf(startProgram(ARGUMENTS))).then((code) => {
  process.exitCode = code
})
