import { resolve } from 'node:path'
import { ENDED, type Failure, type Noted } from './events.ts'

/** A test or suite that has ended. */
export interface Ended extends Noted {
  children: Ended[]
}

/** A file that Node ran. */
export interface TestFile {
  path: string
  tests: Ended[]
  /** Node reports the file as a test if it has none, or fails though they pass. */
  own?: Noted
  /** How its process failed. */
  failure?: Failure | undefined
  /** The tests that were queued and never ended. */
  lost: Noted[]
  /** An exception or rejection came after its test had ended. */
  lateErrors: string[]
  stderr: string
}

const LATE_ERROR = /^(?:Error|Warning): .* generated asynchronous activity after the test ended/s
const COVERAGE_FAULT =
  /^(?:Error: [\d.]+% \w+ coverage does not meet|Warning: (?:Could not .* code coverage|Code coverage could not))/
const SEED = /^Randomized test order seed: (\d+)$/

const isSameTest = (one: Noted, other: Noted): boolean =>
  one.name === other.name && one.file === other.file && one.line === other.line

/** Puts a run's events together, file by file. */
export class Outline {
  /** In the order in which they ran. */
  readonly files = new Map<string, TestFile>()
  /** What another module declared, where Node does not tell for which file; without isolation, everything. */
  readonly unplaced: TestFile = Outline.#empty('')
  readonly coverageFaults: string[] = []
  seed: string | undefined
  hasEnded = false
  /** For each depth, the tests that have ended and whose parent has not. */
  readonly #orphans: Ended[][] = []

  constructor(events: Iterable<Noted>) {
    for (const event of events) this.#add(event)
    // A process that dies leaves its suites open.
    for (const test of this.#orphans.flat()) this.#fileOf(test).tests.push(test)
  }

  static #empty(path: string): TestFile {
    return { path, tests: [], lost: [], lateErrors: [], stderr: '' }
  }

  #fileOf({ file = '' }: Noted): TestFile {
    return this.files.get(resolve(file)) ?? this.unplaced
  }

  #add(event: Noted): void {
    const isFile =
      event.nesting === 0 && event.line === 1 && event.name !== undefined && resolve(event.name) === event.file
    const { message = '', file: path = '' } = event
    const file = this.#fileOf(event)
    switch (event.type) {
      case 'test:enqueue':
        if (isFile) this.files.set(path, Outline.#empty(path))
        else file.lost.push(event)
        break
      case 'test:start':
        for (const test of this.#orphans.splice(event.nesting + 1).flat()) this.#fileOf(test).tests.push(test)
        break
      case 'test:complete':
        if (isFile) file.failure = event.failure
        break
      case 'test:pass':
      case 'test:fail':
        if (isFile && event.failure?.type !== 'hookFailed') file.own = event
        else this.#end(event, file)
        break
      case 'test:summary':
        if (file !== this.unplaced) this.#place(file)
        break
      case 'test:stderr':
        file.stderr += message
        break
      case 'test:diagnostic':
        if (LATE_ERROR.test(message)) file.lateErrors.push(message)
        if (COVERAGE_FAULT.test(message)) this.coverageFaults.push(message)
        this.seed ??= SEED.exec(message)?.[1]
        break
      case ENDED:
        this.hasEnded = true
    }
  }

  #end(event: Noted, file: TestFile): void {
    const queued = file.lost.findIndex((test) => isSameTest(test, event))
    if (queued >= 0) file.lost.splice(queued, 1)
    const test = { ...event, children: this.#orphans.splice(event.nesting + 1).flat() }
    if (event.nesting === 0) file.tests.push(test)
    else (this.#orphans[event.nesting] ??= []).push(test)
  }

  /** Files are reported one after another, and since Node 22 each ends with a summary. */
  #place(file: TestFile): void {
    file.tests = file.tests.concat(this.unplaced.tests.splice(0))
  }
}
