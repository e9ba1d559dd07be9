import { isSpelled } from '../../model/spellings.ts'
import type { Line } from '../line.ts'
import { type End, EVERYTHING, type Named, type Orders, type Wanted } from '../protocol.ts'
import { exitOf, startProgram } from '../stand-in.ts'
import type { Arguments } from './arguments.ts'
import { type Configuration, configurationOf } from './configuration.ts'
import { filtersets } from './filterset.ts'
import { listTests } from './listing.ts'
import { Report, testsIn } from './report.ts'

type Ending = Omit<End, 'type'>

const TESTS_FAILED = 100
const FAILED_FAST = 'the tests after a failure'
const FAILURES: Record<number, string> = {
  4: 'nextest found no tests to run.',
  101: 'The tests did not build.',
  105: 'A setup script of nextest failed.',
}

const keyOf = ({ suite, name }: Wanted): string => `${suite}\0${name}`

function among(wanted: Wanted[]): (test: Named) => boolean {
  const keys = new Set(wanted.map(keyOf))
  const typed = wanted.filter(({ suite }) => suite === undefined)
  return (test) => keys.has(keyOf(test)) || typed.some(({ name }) => name === test.name || isSpelled(test, name))
}

/** One `nextest run`, told to Gate. */
export class Run {
  readonly #line: Line
  readonly #args: Arguments
  readonly #configuration: Configuration
  readonly #report: Report

  constructor(line: Line, args: Arguments) {
    this.#line = line
    this.#args = args
    this.#configuration = configurationOf(args)
    this.#report = new Report(line.scratch, this.#configuration.reportPaths)
  }

  async first(): Promise<Ending> {
    const exit = await this.#run(this.#args.with([this.#report.option]))
    const report = this.#tell(exit)
    if (exit !== TESTS_FAILED || !report || this.#args.has('no-fail-fast', 'nff')) return { exit, unfinished: [] }
    // The report leaves out what fail-fast kept from running.
    const hasRun = among(testsIn(report))
    const left = (await this.#list())?.tests.filter((test) => !hasRun(test)) ?? []
    this.#line.send({ type: 'expected', tests: left })
    return { exit, unfinished: left.length > 0 ? [FAILED_FAST] : [], memo: left }
  }

  /** Each test has a process to itself, so it is its own file and its own company. */
  async obey({ scope, tests, without, unfinished, memo }: Orders): Promise<Ending> {
    const listing = await this.#list()
    if (!listing) return { exit: 1, unfinished }
    const isRest = scope === 'rest'
    const left = isRest && unfinished.includes(FAILED_FAST) ? (memo as Named[]) : []
    const isWanted = isRest && unfinished.includes(EVERYTHING) ? () => true : among([...tests, ...left])
    const isLeftOut = among(without)
    const chosen = listing.tests.filter((test) => isWanted(test) && !isLeftOut(test))
    const stillUnfinished = isRest ? [] : unfinished
    if (chosen.length === 0) return { exit: 0, unfinished: stillUnfinished }
    const args = this.#args.toRerun([this.#report.option, ...filtersets(chosen, listing.isWhole)])
    const exit = await this.#report.sparing(isRest ? 'added-to' : 'unchanged', () => this.#run(args))
    this.#tell(exit)
    return { exit, unfinished: stillUnfinished }
  }

  async #list() {
    const listing = await listTests(this.#args)
    if ('tests' in listing) return listing
    this.#line.send(listing)
    return undefined
  }

  /** Only the console tells a run that its time limit stopped from one in which a test failed. */
  async #run(args: string[]): Promise<number> {
    const stderr = this.#configuration.hasGlobalTimeout ? 'pipe' : 'inherit'
    const child = startProgram(args, { stdio: ['inherit', 'inherit', stderr] })
    let recent = ''
    let hasTimedOut = false
    child.stderr?.pipe(process.stderr)
    child.stderr?.on('data', (chunk) => {
      recent = recent.slice(-100) + chunk
      hasTimedOut ||= /due to \S*global timeout/.test(recent)
    })
    const exit = await exitOf(child)
    if (hasTimedOut && exit !== 0) this.#line.send({ type: 'problem', message: 'nextest reached its global-timeout.' })
    return exit
  }

  /** Gives the report that it named. */
  #tell(exit: number): string | undefined {
    const path = this.#report.written()
    const problem = (message: string) => this.#line.send({ type: 'problem', message })
    if (path) this.#line.send({ type: 'report', path })
    if (exit !== 0 && exit !== TESTS_FAILED)
      problem(FAILURES[exit] ?? `nextest exited with ${exit}, and not for a test.`)
    else if (!path) problem('Gate did not find the JUnit report that nextest wrote. Name it in report.')
    return path
  }
}
