import { dirname, join } from 'node:path'
import { pathFrom } from '../hooks/paths.ts'
import {
  type End,
  EVERYTHING,
  type Event,
  type Named,
  type Result,
  type Start,
  type Thrown,
} from '../hooks/protocol.ts'
import { PASS } from '../model/attempts.ts'
import type { Test } from '../model/test.ts'
import { chunksOf } from '../reports/chunks.ts'
import { isDeath } from '../reports/exit.ts'
import { ownMessage } from '../reports/failure-text.ts'
import { findReports } from '../reports/find.ts'
import { isCrash } from '../reports/formats/junit-writers.ts'
import { groupsByName } from '../reports/groups.ts'
import { type Case, type Intake, MOST_FAILURES_A_TEST } from '../reports/intake.ts'
import { Reading, type ReadOptions } from '../reports/read.ts'
import { lineReader } from '../reports/text.ts'
import type { Observed } from './lab.ts'

/** One start of a runner, as its hook's log tells it. */
export interface Call extends Observed {
  start: Start | undefined
  /** Absent if it died. */
  end: End | undefined
  /** For a test that cannot be chosen by its own name, that of the test which runs it. */
  within: ReadonlyMap<Test, string>
  unhooked: Extract<Event, { type: 'unhooked' }> | undefined
}

const DIED: Thrown = { message: 'The process ended while this test was running.', trace: '' }

const keyOf = ({ file, suite, name }: Named): string => `${file}\0${suite}\0${name}`

/** Turns a hook's events into tests. */
class CallLog {
  readonly seen: Pick<Call, 'start' | 'end' | 'unhooked'> = { start: undefined, end: undefined, unhooked: undefined }
  /** Each report's path, with its unit. */
  readonly reports = new Map<string, string | undefined>()
  readonly within = new Map<Test, string>()
  readonly #expected = new Map<string, Named>()
  readonly #running = new Map<string, Named>()
  readonly #intake: Intake
  readonly #groupOf: ReturnType<typeof groupsByName>
  readonly #workingDirectory: string

  constructor(intake: Intake, workingDirectory: string) {
    this.#intake = intake
    this.#groupOf = groupsByName(intake)
    this.#workingDirectory = workingDirectory
  }

  add(event: Event): void {
    switch (event.type) {
      case 'start':
        this.seen.start = event
        // A path in a trace starts where the runner did, as one in a report starts where that lies.
        this.#intake.report = { ...this.#intake.report, path: join(event.cwd, event.runner) }
        break
      case 'expected':
        for (const test of event.tests) this.#expected.set(keyOf(test), test)
        break
      case 'running':
        this.#running.set(keyOf(event), event)
        break
      case 'result':
        this.#result(event)
        break
      case 'report':
        this.reports.set(event.path, event.unit)
        break
      case 'problem':
        this.#intake.problem('suite-failure', event.message, this.#output(event.output))
        break
      case 'unhooked':
        this.seen.unhooked = event
        break
      case 'end':
        this.seen.end = event
    }
  }

  finish(): void {
    for (const test of this.seen.end ? [] : [...this.#running.values()])
      this.#result({ ...test, type: 'result', outcome: 'crashed', failures: [DIED] })
    for (const test of this.#expected.values()) this.#intake.add(this.#intake.quiet(this.#case(test), 'not-run'))
  }

  #result(result: Result): void {
    this.#expected.delete(keyOf(result))
    this.#running.delete(keyOf(result))
    const test = this.#test(result)
    if (result.within) this.within.set(test, result.within)
    this.#intake.add(test)
  }

  #test(result: Result): Test {
    const { outcome, retried = [], failures = [], errored = false, line } = result
    const found = this.#case(result, result.ms)
    if (outcome === 'skipped' || (outcome === 'passed' && retried.length === 0))
      return this.#intake.quiet(found, outcome)
    const [stdout, stderr] = [this.#output(result.stdout), this.#output(result.stderr)]
    const failed = (thrown: Thrown[], hasCrashed = false) =>
      this.#intake.failedAttempt({
        failures: thrown.slice(0, MOST_FAILURES_A_TEST).map((one) => this.#failure(one, hasCrashed)),
        ...(hasCrashed && { kind: 'crashed' }),
        errored,
        stdout,
        stderr,
      })
    const earlier = retried.slice(-MOST_FAILURES_A_TEST).map((thrown) => failed([thrown]))
    const attempts = [...earlier, outcome === 'passed' ? PASS : failed(failures, outcome === 'crashed')]
    const role = outcome === 'unloaded' ? 'load-error' : 'test'
    return this.#intake.tried(found, attempts, { role, file: found.group.file, line })
  }

  #failure({ message, trace: whole, type = '' }: Thrown, hasCrashed: boolean) {
    const trace = this.#intake.trace().add(whole).text()
    const own = ownMessage(message, trace, type)
    return this.#intake.failure(own, trace, hasCrashed || isCrash(own, type))
  }

  #case({ suite, name, file }: Named, durationMs?: number): Case {
    const path = file && pathFrom(this.#workingDirectory, file)
    return { group: this.#groupOf(suite, path), suite, name, durationMs }
  }

  #output(text = ''): string {
    return this.#intake.output().add(text).text()
  }
}

export function readCall(path: string, options: ReadOptions): Call {
  const reading = new Reading({ ...options, format: 'auto', partial: true })
  let log: CallLog | undefined
  reading.given({ path, label: "the runner's results" }, (intake) => {
    const events = (log = new CallLog(intake, options.workingDirectory))
    // It is never ended: a last line with no end is one that a dying runner had only begun.
    const lines = lineReader(
      (line) => events.add(JSON.parse(line)),
      () => {},
    )
    for (const chunk of chunksOf(path)) lines.write(chunk)
    events.finish()
  })
  const { seen, reports, within } = log as unknown as CallLog
  if (reports.size > 0) reading.files(findReports([...reports.keys()], options.workingDirectory), undefined)
  // Any other exit code is for the script to heed or drop.
  const run = reading.finish(seen.end && isDeath(seen.end.exit) ? seen.end.exit : 'unknown')
  for (const { group } of reports.size > 0 ? run.tests : [])
    group.unit = reports.get(group.report) ?? reports.get(dirname(group.report))
  const problems = run.problems.filter(({ kind }) => kind !== 'all-skipped')
  return { ...seen, within, run: { ...run, problems }, unfinished: seen.end?.unfinished ?? [EVERYTHING] }
}
