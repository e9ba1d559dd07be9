import type { KnownSuite } from '../model/run.ts'
import { withoutSuite } from '../model/test.ts'
import { fileOfClass } from './classes.ts'
import type { Paths } from './paths.ts'

const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|py|rb|java|kt|scala|groovy|cs|fs|vb|php|rs|swift|dart|exs?|c|cc|cpp|cxx|t|bats|feature)$/
const TEST_PATH = /test|spec|e2e/i
/** In a larger repository, only files whose paths look like tests are searched. */
const MOST_FILES_SEARCHED = 5000
const MOST_TITLE_WORDS = 100
const QUOTED = /'((?:[^'\\\n]|\\.){1,500})'|"((?:[^"\\\n]|\\.){1,500})"|`([^`\n]{1,500})`/g

/** Whether the title is one string of the source, or several joined, as nested `describe` titles are. */
function isSpelledBy(title: string, strings: Set<string>): boolean {
  const words = title.split(' ')
  if (words.length > MOST_TITLE_WORDS) return false
  const starts = [0]
  for (let end = 1; end <= words.length; end++) {
    const isJoiner = /^[>›]$/.test(words[end - 1] ?? '') && starts.includes(end - 1)
    if (isJoiner || starts.some((start) => strings.has(words.slice(start, end).join(' ')))) starts.push(end)
  }
  return starts.includes(words.length)
}

function holdsTitles(source: string, titles: string[]): boolean {
  if (!titles.every((title) => source.includes(title.slice(title.lastIndexOf(' ') + 1)))) return false
  const strings = new Set(
    Array.from(source.matchAll(QUOTED), (match) => match[0].slice(1, -1).replace(/\\(.)/g, '$1').trim()),
  )
  const identifiers = new Set(source.match(/[\p{L}\p{N}_]+/gu))
  return titles.every((title) => identifiers.has(title) || isSpelledBy(title, strings))
}

/** Whether a class is named in the source. Methods of the same names in another class are other tests. */
const mayDeclare = (source: string, suite: string): boolean =>
  !/^\w+(?:\.\w+)+$/.test(suite) || source.includes(suite.slice(suite.lastIndexOf('.') + 1))

/** The suites that the checkout still holds: by their file, or by a source file with every test's title. */
export function suitesInCheckout(suites: KnownSuite[], paths: Paths): KnownSuite[] {
  const hasFile = ({ name, file }: KnownSuite) =>
    file ? paths.fitting(file).length > 0 : fileOfClass(name, paths, { report: '' }) !== undefined
  const held = new Set(suites.filter(hasFile))
  const sought = new Map(
    suites.filter((suite) => !held.has(suite) && !suite.file).map((suite) => [suite, titlesOf(suite)]),
  )
  const sources = sought.size > 0 ? paths.checkout.files.filter((file) => SOURCE_FILE.test(file)) : []
  for (const file of sources.length > MOST_FILES_SEARCHED ? sources.filter((path) => TEST_PATH.test(path)) : sources) {
    const source = paths.checkout.read(file)
    for (const [suite, titles] of sought) {
      if (titles.length === 0 || !mayDeclare(source, suite.name) || !holdsTitles(source, titles)) continue
      held.add(suite)
      sought.delete(suite)
    }
    if (sought.size === 0) break
  }
  return suites.filter((suite) => held.has(suite))
}

function titlesOf({ name, testNames }: KnownSuite): string[] {
  return testNames.map((test) => withoutSuite(test, name).replace(/\(\)$/, '')).filter(Boolean)
}
