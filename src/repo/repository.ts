import type { Place, Problem } from '../model/problem.ts'
import type { Run } from '../model/run.ts'
import type { Diagnosis, KnownTest, Sources, Whereabouts } from '../model/sources.ts'
import { hasFailed, type Test } from '../model/test.ts'
import { Blobs, type Versions } from './blobs.ts'
import type { Checkout } from './checkout.ts'
import { GoSources } from './go-sources.ts'
import { Locator } from './locator.ts'
import { Paths } from './paths.ts'
import { TestFiles } from './test-files.ts'
import { Survey } from './whereabouts.ts'

const LONGEST_SOURCE_LINE = 500

/** Answers the pipeline's questions about the checkout. */
export class Repository implements Sources {
  readonly checkout: Checkout
  readonly #paths: Paths
  readonly #go: GoSources
  readonly #locator: Locator
  readonly #blobs: Blobs | undefined

  /** With no `versions`, the checkout is not what was tested, as in a replay. */
  constructor(checkout: Checkout, workingDirectory: string, versions?: Versions) {
    this.checkout = checkout
    this.#paths = new Paths(checkout, workingDirectory)
    this.#go = new GoSources(this.#paths)
    this.#locator = new Locator(this.#paths, this.#go)
    this.#blobs = versions && new Blobs(checkout, versions)
  }

  diagnose(tests: readonly Test[]): Map<Test, Diagnosis> {
    return new Map(tests.filter(hasFailed).map((test) => [test, this.#locator.diagnose(test)]))
  }

  placed(problems: readonly Problem[]): Problem[] {
    return problems.map((problem) => this.#locator.placed(problem))
  }

  lineAt({ file, line = 0 }: Place): string {
    const text = this.checkout.linesOf(file)[line - 1] ?? ''
    return text.slice(0, LONGEST_SOURCE_LINE).replace(/\s+/g, '')
  }

  blobOf(file: string): string | undefined {
    return this.#blobs?.idOf(file)
  }

  /** The blob ids of the files that these tests are written in. Undefined if the checkout is not what was tested. */
  blobsOfTests(tests: readonly Test[]): Record<string, string> | undefined {
    if (!this.#blobs) return undefined
    const files = new TestFiles(this.#paths, this.#go)
    const groups = new Set<Test['group']>()
    for (const { group } of tests) groups.add(group)
    return this.blobsOf([...groups].flatMap((group) => files.of(group)))
  }

  blobsOf(files: Iterable<string>): Record<string, string> {
    return Object.fromEntries([...files].map((file) => [file, this.blobOf(file)]).filter(([, blob]) => blob))
  }

  whereabouts(absent: readonly KnownTest[], run: Run): Whereabouts[] {
    return new Survey(this.checkout, new TestFiles(this.#paths, this.#go), this.#go, run).whereabouts(absent)
  }
}
