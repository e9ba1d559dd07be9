import { append } from '../model/collections.ts'
import type { Run } from '../model/run.ts'
import type { KnownGroup, KnownTest, Whereabouts } from '../model/sources.ts'
import type { Checkout } from './checkout.ts'
import type { GoSources } from './go-sources.ts'
import type { TestFiles } from './test-files.ts'
import { holdsSuite, ownTitle, searchTitles } from './title-search.ts'
import { Titles } from './titles.ts'

const GONE: Whereabouts = { kind: 'gone' }
const UNKNOWN: Whereabouts = { kind: 'unknown' }

const keyOf = ({ name, file }: KnownGroup): string => `${name}\0${file}`

/** A class's or a file's name, as opposed to a title. */
const namesAFile = ({ name, file }: KnownGroup): boolean => file !== undefined || /^[^\s.]+(?:\.[^\s.]+)+$/.test(name)

/** Without the arguments of a parametrised test, which may differ in every run. */
const functionOf = (test: KnownTest): string => /^[\p{L}\p{N}_]+(?=[[({])/u.exec(test.name)?.[0] ?? ownTitle(test)

/** Looks in the checkout for the tests that a run lacks. */
export class Survey {
  readonly #checkout: Checkout
  readonly #files: TestFiles
  readonly #go: GoSources
  readonly #run: Run
  /** The reported tests outside Go, by the files that they are written in. */
  readonly #reportedIn = new Map<string, KnownTest[]>()
  readonly #reportedWithNoFile: KnownTest[] = []
  readonly #reportedGroups = new Set<string>()

  constructor(checkout: Checkout, files: TestFiles, go: GoSources, run: Run) {
    this.#checkout = checkout
    this.#files = files
    this.#go = go
    this.#run = run
    for (const test of run.tests) {
      if (test.group.isGoPackage) continue
      const own = files.of(test.group)
      for (const file of own) append(this.#reportedIn, file, test)
      if (own.length === 0) this.#reportedWithNoFile.push(test)
    }
    for (const group of new Set(run.tests.map((test) => test.group))) this.#reportedGroups.add(keyOf(group))
  }

  whereabouts(absent: readonly KnownTest[]): Whereabouts[] {
    const suites = Map.groupBy(absent, ({ group }) => group)
    const found = new Map<KnownTest, Whereabouts>()
    const fileless = new Map<KnownGroup, KnownTest[]>()
    for (const [group, tests] of suites) {
      const [file] = this.#files.of(group)
      const place = group.isGoPackage ? this.#inGo(group) : file !== undefined && this.#inFile(file, group, tests)
      if (place) for (const test of tests) found.set(test, place(test))
      else fileless.set(group, tests)
    }
    const byTitle = this.#byTitle(fileless)
    return absent.map((test) => found.get(test) ?? byTitle(test))
  }

  #inGo(group: KnownGroup): (test: KnownTest) => Whereabouts {
    const folder = this.#go.folderOf(group.name, this.#run.tests[0]?.group.report ?? '')
    if (folder === undefined) return () => UNKNOWN
    const [file] = this.#go.testFilesIn(folder)
    if (file && !this.#run.goPackages.has(group.name)) return () => ({ kind: 'unreported', file })
    return ({ name }) => (this.#go.isGone(folder, name) ? GONE : UNKNOWN)
  }

  #inFile(file: string, group: KnownGroup, tests: KnownTest[]): (test: KnownTest) => Whereabouts {
    const reported = this.#reportedIn.get(file)
    if (!reported) return () => ({ kind: 'unreported', file })
    const titles = new Titles(this.#checkout.read(file))
    const isWholeClass = !this.#reportedGroups.has(keyOf(group)) && !group.file
    if (isWholeClass && holdsSuite(titles, group, tests)) return () => ({ kind: 'unreported', file })
    const functions = new Set(reported.filter((test) => test.group.name === group.name).map(functionOf))
    const isStillWritten = (name: string) => name !== '' && !functions.has(name) && titles.hasWritten(name)
    return (test) => (isStillWritten(functionOf(test)) ? { kind: 'still-written', file } : UNKNOWN)
  }

  /** A suite that is nowhere to be found is gone only if the same search finds those that did report. */
  #byTitle(fileless: Map<KnownGroup, KnownTest[]>): (test: KnownTest) => Whereabouts {
    const titled = [...fileless].filter(([group]) => !group.file)
    const isWhole = (group: KnownGroup) => !this.#reportedGroups.has(keyOf(group))
    const absent = titled.flatMap(([, tests]) => tests)
    const wholeSuites = new Map(titled.filter(([group]) => isWhole(group)))
    const finds =
      absent.length > 0 ? searchTitles(this.#checkout, absent, wholeSuites, this.#reportedWithNoFile) : undefined
    return (test) => {
      const file = finds?.unreported.get(test)
      if (file) return { kind: 'unreported', file }
      const wouldBeFound = namesAFile(test.group) ? this.#reportedIn.size > 0 : finds?.findsReported
      return isWhole(test.group) && wouldBeFound ? GONE : UNKNOWN
    }
  }
}
