import { existsSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inDist } from '../environment.ts'
import type { Event } from '../protocol.ts'
import { ARGUMENTS, exitOf, startProgram } from '../stand-in.ts'

/** As `observe.gradle` describes it. */
export interface TestTask {
  path: string
  userPatterns: string[]
  /** The folder of its JUnit reports, unless they are turned off. */
  reports: string | null
  isPlatform: boolean
  failsFast: boolean
}

interface Ended {
  path: string
  startMs: number
  skipped: boolean
  failures: string[]
}

/** For `obey.init.gradle`. */
export type Obeyed =
  { done: string[] } | { run: Record<string, { patterns: string[]; userPatterns: string[]; folder: string }> }

const TESTS_FAILED = /^There were failing tests\b/
/** Some file systems keep times only to the second. */
const CLOCK_STEP_MS = 1000

const problem = (message: string, output?: string): Event => ({ type: 'problem', message, output })

/** One run of Gradle, and what it did. */
export class Build {
  readonly exit: number
  /** Gradle's version, if it is too old to observe. */
  readonly tooOld: string | undefined
  /** Those that it planned to run. */
  readonly testTasks: TestTask[]
  readonly #ended: Map<string, Ended>

  private constructor(folder: string, exit: number) {
    const read = (name: string) => readFileSync(join(folder, name), 'utf8')
    // Each included build has a log, which starts with its test tasks and may tell of any build's tasks.
    const logs = readdirSync(folder).filter((name) => name.endsWith('.log'))
    const lines = logs.map((name) =>
      read(name)
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    )
    this.exit = exit
    this.tooOld = existsSync(join(folder, 'too-old')) ? read('too-old') : undefined
    this.testTasks = lines.flatMap(([tasks = []]) => tasks)
    this.#ended = new Map(lines.flatMap((log) => log.slice(1)).map((task: Ended) => [task.path, task]))
  }

  static async run(scratch: string, orders?: Obeyed, options: string[] = []): Promise<Build> {
    const folder = mkdtempSync(join(scratch, 'build-'))
    if (orders) writeFileSync(join(folder, 'orders.json'), JSON.stringify(orders))
    // The observer comes last, to see the tasks as the orders leave them.
    const scripts = [...(orders ? ['obey.init.gradle'] : []), 'hook.init.gradle']
    const args = [...scripts.flatMap((name) => ['--init-script', inDist('gradle', name)]), ...options, ...ARGUMENTS]
    // Not a system property, which builds often pass on to their tests and so make an input.
    return new Build(folder, await exitOf(startProgram(args, { env: { ...process.env, GATE_GRADLE_FOLDER: folder } })))
  }

  get reports(): Event[] {
    return this.testTasks.flatMap((task) =>
      this.#reportsOf(task).map((path): Event => ({ type: 'report', path, unit: task.path })),
    )
  }

  get failedForTests(): TestTask[] {
    return this.testTasks.filter((task) => {
      const failures = this.#ended.get(task.path)?.failures ?? []
      return failures.length > 0 && failures.every((one) => TESTS_FAILED.test(one)) && this.#reportsOf(task).length > 0
    })
  }

  get wasStopped(): boolean {
    return this.failedForTests.length > 0
  }

  /** The tasks that must not run again when the build goes on. Gradle knows which others are up to date. */
  get done(): string[] {
    const cutShort = this.failedForTests.filter(({ failsFast }) => failsFast).map(({ path }) => path)
    const isOnce = (path: string) => /:clean[^:]*$/.test(path) || this.testTasks.some((task) => task.path === path)
    return [...this.#ended.keys()].filter((path) => isOnce(path) && !cutShort.includes(path))
  }

  get problems(): Event[] {
    const failed = [...this.#ended.values()].filter(({ failures }) => failures.length > 0)
    if (this.exit !== 0 && failed.length === 0) return [problem(`Gradle exited with ${this.exit}, and not for a test.`)]
    const forTests = this.failedForTests.map(({ path }) => path)
    return failed
      .filter(({ path }) => !forTests.includes(path))
      .map(({ path, failures }) => problem(`The task ${path} failed.`, [...new Set(failures)].join('\n')))
  }

  /** A task that is up to date or from the cache has its results. One that failed may not have replaced the last ones. */
  #reportsOf({ path, reports }: TestTask): string[] {
    const ended = this.#ended.get(path)
    if (!ended || ended.skipped || !reports || !existsSync(reports)) return []
    return readdirSync(reports)
      .filter((name) => /^TEST-.*\.xml$/.test(name))
      .map((name) => join(reports, name))
      .filter((file) => ended.failures.length === 0 || statSync(file).mtimeMs + CLOCK_STEP_MS > ended.startMs)
  }
}
