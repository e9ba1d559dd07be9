import { append } from '../model/collections.ts'
import type { KnownGroup, KnownTest } from '../model/sources.ts'
import { SCRIPT_FILE, withoutSuite } from '../model/test.ts'
import type { Checkout } from './checkout.ts'
import { firstWord, Titles } from './titles.ts'

const OTHER_SOURCE_FILE =
  /\.(?:py|rb|java|kt|scala|groovy|cs|fs|vb|php|rs|swift|dart|exs?|c|cc|cpp|cxx|t|bats|feature)$/
const TEST_PATH = /test|spec|e2e/i
/** In a larger repository, only files whose paths look like tests are searched. */
const MOST_FILES_SEARCHED = 5000

export const ownTitle = ({ name, group }: KnownTest): string => withoutSuite(name, group.name).replace(/\(\)$/, '')

/** Whether a class is named in the source. Methods of the same names in another class are other tests. */
const mayDeclare = ({ text }: Titles, { name }: KnownGroup): boolean =>
  !/^\w+(?:\.\w+)+$/.test(name) || text.includes(name.slice(name.lastIndexOf('.') + 1))

export const holdsSuite = (titles: Titles, group: KnownGroup, tests: readonly KnownTest[]): boolean =>
  mayDeclare(titles, group) && tests.every((test) => ownTitle(test) !== '' && titles.hasWritten(ownTitle(test)))

/** Tests by the first word of their full titles, so that each file is tried on few. */
class TitleIndex {
  readonly #byWord = new Map<string, [title: string, test: KnownTest][]>()

  constructor(tests: readonly KnownTest[]) {
    for (const test of tests) {
      const { name, group } = test
      // Reporters give the describe blocks in the name, in the suite, or not at all.
      const titles = name.startsWith(group.name) ? [name] : [name, `${group.name} ${name}`]
      for (const title of titles) append(this.#byWord, firstWord(title), [title, test])
    }
  }

  *madeBy(titles: Titles): Generator<KnownTest> {
    for (const word of titles.firstWords() ?? this.#byWord.keys()) {
      for (const [title, test] of this.#byWord.get(word) ?? []) if (titles.canMake(title)) yield test
    }
  }
}

export interface TitleFinds {
  /** Absent tests, each with a file that holds it and that reported nothing. */
  unreported: Map<KnownTest, string>
  /** Some reported test was found too, so this kind of search works on these sources. */
  findsReported: boolean
}

/** Looks through the sources for tests whose reports name no file. `wholeSuites`: those of which nothing reported. */
export function searchTitles(
  checkout: Checkout,
  absent: readonly KnownTest[],
  wholeSuites: ReadonlyMap<KnownGroup, KnownTest[]>,
  reported: readonly KnownTest[],
): TitleFinds {
  const sources = checkout.files.filter((file) => SCRIPT_FILE.test(file) || OTHER_SOURCE_FILE.test(file))
  const files = sources.length > MOST_FILES_SEARCHED ? sources.filter((path) => TEST_PATH.test(path)) : sources
  const finds: TitleFinds = { unreported: new Map(), findsReported: false }

  const scripts = files.filter((file) => SCRIPT_FILE.test(file))
  const [absentIndex, reportedIndex] = [new TitleIndex(absent), new TitleIndex(scripts.length > 0 ? reported : [])]
  for (const file of scripts) {
    const titles = new Titles(checkout.read(file))
    if (reportedIndex.madeBy(titles).next().done)
      for (const test of absentIndex.madeBy(titles)) finds.unreported.set(test, file)
    else finds.findsReported = true
  }

  // In any language, a suite is also held by a file that has every one of its titles written out.
  const sought = new Map([...wholeSuites].filter(([, tests]) => !tests.some((test) => finds.unreported.has(test))))
  for (const file of files) {
    if (sought.size === 0) break
    const titles = new Titles(checkout.read(file))
    for (const [group, tests] of sought) {
      if (!holdsSuite(titles, group, tests)) continue
      for (const test of tests) finds.unreported.set(test, file)
      sought.delete(group)
    }
  }
  return finds
}
