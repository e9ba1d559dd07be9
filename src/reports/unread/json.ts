import type { JsonDialect, JsonObject } from '../json.ts'
import { ALLURE, CATCH2, CUCUMBER, ROBOT, refusal, type Unread } from './refusal.ts'

const PYTEST = { what: "a pytest plugin's JSON", instead: 'Run with --junitxml=report.xml' }
const XCODE = { what: "Xcode's test results", instead: 'Pipe xcodebuild through xcbeautify --report junit' }

/** Reports that are an object with a value at each of `paths`. These lead to small values, so that none is built up. */
const OBJECTS: (Unread & { paths: string[] })[] = [
  {
    paths: ['$.numTotalTests'],
    what: "Jest's or Vitest's JSON",
    instead: "Use jest-junit, or Vitest's junit reporter",
  },
  { paths: ['$.stats.unexpected'], what: "Playwright's JSON", instead: 'Add the junit reporter' },
  { paths: ['$.suites.*.specs.*.ok'], what: "Playwright's JSON", instead: 'Add the junit reporter' },
  { paths: ['$.stats.testsRegistered'], what: "mochawesome's JSON", instead: "Use Mocha's json or xunit reporter" },
  { paths: ['$.totalTests', '$.totalFailed'], what: "Cypress's run results", instead: 'Run with --reporter junit' },
  { paths: ['$.exitcode', '$.summary.total'], ...PYTEST },
  { paths: ['$.report.summary.num_tests'], ...PYTEST },
  { paths: ['$.testsuites.*.failures'], what: "GoogleTest's JSON", instead: 'Run with --gtest_output=xml' },
  { paths: ['$.uuid', '$.status', '$.stage'], ...ALLURE },
  { paths: ['$.uuid', '$.historyId'], ...ALLURE },
  { paths: ['$.uuid', '$.status', '$.start', '$.stop'], ...ALLURE },
  { paths: ['$.metadata.catch2-version'], ...CATCH2 },
  { paths: ['$.generator', '$.suite.status'], ...ROBOT },
  { paths: ['$.run.stats.assertions.failed'], what: "Newman's JSON", instead: 'Run with --reporters junit' },
  { paths: ['$.fixtures.*.tests.*.durationMs'], what: "TestCafe's JSON", instead: 'Run with --reporter xunit' },
  { paths: ['$.state.failed', '$.specs.*'], what: "WebdriverIO's JSON", instead: 'Add the junit reporter' },
  { paths: ['$.scenarioResults.*.failed'], what: "Karate's JSON", instead: 'Turn on outputJunitXml' },
  { paths: ['$.elapsed', '$.tests.*.code'], what: "lit's JSON", instead: 'Run with --xunit-xml-output' },
  { paths: ['$.testNodes.*.nodeType'], ...XCODE },
  { paths: ['$.totalTestCount', '$.failedTests'], ...XCODE },
]

/** Reports that are a list of objects with all of `keys`. */
const LISTS: (Unread & { keys: string[] })[] = [
  { keys: ['keyword', 'location'], what: "behave's JSON", instead: 'Run with --junit' },
  { keys: ['keyword', 'uri'], ...CUCUMBER },
  { keys: ['elements', 'uri'], ...CUCUMBER },
  { keys: ['elements', 'keyword'], ...CUCUMBER },
  { keys: ['SuitePath', 'SuiteSucceeded'], what: "Ginkgo's JSON", instead: 'Run with --junit-report=report.xml' },
]

/** Claims no document, but throws at the end of one that is such a report. */
export function unreadObjects(): JsonDialect {
  const seen = new Set<string>()
  return {
    handlers: Object.fromEntries(OBJECTS.flatMap(({ paths }) => paths).map((path) => [path, () => seen.add(path)])),
    end() {
      const unread = OBJECTS.find(({ paths }) => paths.every((path) => seen.has(path)))
      if (unread) throw refusal(unread)
      return false
    },
  }
}

/** Throws if a list that starts with this entry is such a report. */
export function refuseListOf(entry: JsonObject): void {
  const unread = LISTS.find(({ keys }) => keys.every((key) => key in entry))
  if (unread) throw refusal(unread)
}
