import { relative } from 'node:path'
import type { Event, Named, Result, Thrown } from '../protocol.ts'
import type { Failure, Noted } from './events.ts'
import type { Ended, TestFile } from './outline.ts'

/** The `junit` reporter gives every test this class, and its bare title. */
const SUITE = 'test'

/** How to get at a test again. */
export interface Route extends Named {
  /** Those around it, and then its own. */
  titles: string[]
  /** Its own title, or for a subtest that of the outermost test, without which it does not exist. */
  outermost: string
}

const isOwn = (failure: Failure | undefined): failure is Failure =>
  failure !== undefined && failure.type !== 'subtestsFailed' && failure.type !== 'cancelledByParent'

const isSetUp = (failure: Failure): boolean => failure.message === 'failed running before hook'

/** What one file's events mean to Gate. */
export class FileResults {
  readonly events: Event[] = []
  /** To the tests that failed, and those that a name alone would not find. */
  readonly routes: Route[] = []
  readonly #file: TestFile
  readonly #isWanted: (test: Named) => boolean

  /** `isWanted`: Gate waits for a result of this name, even if it now has subtests or is a file with tests. */
  constructor(file: TestFile, isWanted: (test: Named) => boolean) {
    this.#file = file
    this.#isWanted = isWanted
    const lost = file.lost.filter(({ isSuite }) => !isSuite)
    for (const test of file.tests) this.#walk(test, [])
    if (lost.length > 0) this.events.push({ type: 'expected', tests: lost.map((test) => this.#nameOf(test)) })
  }

  get hasFailedTest(): boolean {
    return this.events.some((event) => event.type === 'result' && event.outcome === 'failed')
  }

  #nameOf({ classname = SUITE, name, file }: Noted): Named {
    return { suite: classname, name, file: this.#file.path || file }
  }

  #walk(test: Ended, above: Ended[]): void {
    const { failure, children, isSuite, isTodo } = test
    const named = this.#nameOf(test)
    const isExplained =
      !isOwn(failure) && (children.length === 0 || children.some((child) => child.failure && !child.isTodo))
    const own = isExplained || isTodo ? undefined : failure
    const path = [...above, test]
    for (const child of children) this.#walk(child, path)

    // A failed root `after` hook is reported as a test that has its file's name.
    const isOutsideTests = isSuite || test.name === test.file
    if (own && isOutsideTests) {
      // The tests that a failed `before` hook cancels carry its failure.
      if (isSetUp(own) && children.length > 0) return
      const subject = isSuite ? `The suite "${test.name}"` : 'A root hook'
      const message = `${subject} in ${relative('', named.file ?? '')} failed outside any test.`
      this.events.push({ type: 'problem', message, output: own.trace })
    } else if (children.length === 0 || own || (!isSuite && this.#isWanted(named))) {
      const outermost = path.find((one) => !one.isSuite) ?? test
      if (failure || outermost !== test)
        this.routes.push({ ...named, titles: path.map(({ name }) => name), outermost: outermost.name })
      const cause =
        failure?.type === 'cancelledByParent'
          ? above
              .map((one) => one.failure)
              .filter(isOwn)
              .at(-1)
          : undefined
      this.events.push(this.#result(test, named, cause ?? failure, outermost.name))
    }
  }

  #result(
    { isSkipped, isTodo, ms, file, line }: Ended,
    named: Named,
    failure: Thrown | undefined,
    within: string,
  ): Result {
    const result = { type: 'result', ...named, ms } as const
    if (!failure || isTodo) return { ...result, outcome: isSkipped || isTodo ? 'skipped' : 'passed' }
    return { ...result, outcome: 'failed', failures: [failure], within, line: file === named.file ? line : undefined }
  }
}

/** The file as a test: a script that declares none, or a file that failed outside them. */
export function resultOfFile({ own, path, stderr, lateErrors }: TestFile, name: string): Result {
  const result = { type: 'result', suite: SUITE, name, file: path, ms: own?.ms } as const
  if (!own?.failure) return { ...result, outcome: 'passed' }
  return { ...result, outcome: 'unloaded', failures: [own.failure], stderr: [stderr, ...lateErrors].join('\n') }
}
