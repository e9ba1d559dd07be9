import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Event } from '../protocol.ts'

/** A goal that has ended, as `GateExtension.java` logs it. */
interface Goal {
  key: string
  module: string
  kind: 'TESTS' | 'VERDICT' | 'CLEAN' | 'UPLOAD' | 'OTHER'
  stopsEarly: boolean
  failure: string | null
  reports: string[]
  /** The reports that showed a failed test. */
  failing: string[]
}

/** Surefire words a dead JVM, a timeout and too many flakes as additions to this. */
const TESTS_FAILED = /for the individual test results/
const MORE_THAN_TESTS = /\nCaused by: |timeout|failOnFlakeCount|forked (?:VM|process)/

const problem = (message: string, output?: string | null): Event => ({
  type: 'problem',
  message,
  output: output ?? undefined,
})

/** What one run of Maven did. */
export class Build {
  readonly plansTests: boolean
  readonly #goals: Goal[]
  readonly #failedModules: URLSearchParams[]

  constructor(folder: string) {
    const lines = readFileSync(join(folder, 'log'), 'utf8')
      .split('\n')
      .map((line) => new URLSearchParams(line))
    const logged = (event: string) => lines.filter((line) => line.get('event') === event)
    this.plansTests = logged('tests-planned').length > 0
    this.#failedModules = logged('module-failed')
    this.#goals = logged('goal').map((line) => ({
      key: line.get('key') ?? '',
      module: line.get('module') ?? '',
      kind: line.get('kind') as Goal['kind'],
      stopsEarly: line.has('stopsEarly'),
      failure: line.get('failure'),
      reports: line.getAll('report'),
      failing: line.getAll('failing'),
    }))
  }

  get reports(): Event[] {
    const writers = new Map(this.#goals.flatMap(({ key, reports }) => reports.map((path) => [path, key])))
    return Array.from(writers, ([path, unit]) => ({ type: 'report', path, unit }))
  }

  /** Failed tests kept Maven, or Surefire, from going on. */
  get wasStopped(): boolean {
    return this.#goals.some((goal) => this.#failedForTests(goal) || isCutShort(goal))
  }

  /** The goals that must not run again when the build goes on. All others do, since later ones need what they leave in memory. */
  get done(): string[] {
    const isDone = (goal: Goal) =>
      goal.kind !== 'OTHER' &&
      (goal.failure === null || this.#failedForTests(goal)) &&
      !isCutShort(goal) &&
      !(goal.kind === 'VERDICT' && this.#beside(goal).some(isCutShort))
    return this.#goals.filter(isDone).map(({ key }) => key)
  }

  problems(exit: number): Event[] {
    const failed = this.#goals.filter(({ failure }) => failure !== null)
    const found = [
      ...failed
        .filter((goal) => !this.#failedForTests(goal))
        .map(({ key, failure }) => problem(`${key} failed.`, failure)),
      ...this.#failedModules.map((line) =>
        problem(`The module ${line.get('module')} did not build.`, line.get('message')),
      ),
      ...this.#overwritten(),
    ]
    const isExplained = exit === 0 || found.length + failed.length > 0
    return isExplained ? found : [problem(`Maven exited with ${exit}, and not for a test.`)]
  }

  #overwritten(): Event[] {
    return this.#goals.flatMap(({ failing }, index) => {
      const later = this.#goals.slice(index + 1).find(({ reports }) => failing.some((path) => reports.includes(path)))
      return later
        ? [problem(`${later.key} wrote over the report of a failed test. Give it its own reportsDirectory.`)]
        : []
    })
  }

  #beside({ module }: Goal): Goal[] {
    return this.#goals.filter((goal) => goal.module === module)
  }

  #failedForTests(goal: Goal): boolean {
    const { kind, failure } = goal
    // The path of the reports is no part of the wording.
    const words = failure?.replace(/(?<=refer to |See ).*(?= for the individual)/, '') ?? ''
    const runs = kind === 'VERDICT' ? this.#beside(goal) : [goal]
    return TESTS_FAILED.test(words) && !MORE_THAN_TESTS.test(words) && runs.some(({ failing }) => failing.length > 0)
  }
}

const isCutShort = ({ stopsEarly, failing }: Goal): boolean => stopsEarly && failing.length > 0
