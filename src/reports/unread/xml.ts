import type { Intake } from '../intake.ts'
import { ALLURE, CATCH2, ROBOT, refusal, type Unread } from './refusal.ts'
import { refuseFailsafeSummary, refuseTestngResults } from './twins.ts'

const CONVERT = 'Convert it to JUnit XML'
const BOOST = { what: "Boost.Test's own XML", instead: 'Run with --logger=JUNIT,all,report.xml' }

/** By how the root element starts. Some share its name with a format that Gate reads, or with files of no tests. */
const REPORTS: (Unread & { start: RegExp })[] = [
  { start: /^<TestLog[\s/>]/, ...BOOST },
  { start: /^<TestResult[\s/>]/, ...BOOST },
  { start: /^<Site\s.*<Testing[\s>]/s, what: "CTest's Test.xml", instead: 'Run ctest with --output-junit report.xml' },
  { start: /^<TestCase[\s>]/, what: "Qt Test's own XML", instead: 'Run with -o report.xml,junitxml' },
  {
    start: /^<Environment>\s*<QtVersion>/,
    what: "Qt Test's light XML",
    instead: 'Run with -o report.xml,junitxml',
  },
  { start: /^<CUNIT_TEST_RUN_REPORT[\s>]/, what: "CUnit's XML", instead: CONVERT },
  { start: /^<TestRun\s*>\s*<(?:FailedTests|SuccessfulTests)/, what: "CppUnit's XML", instead: CONVERT },
  { start: /^<testsuites\s[^>]*check\.sourceforge\.net/, what: "Check's XML", instead: 'Set CK_TAP_LOG_FILE_NAME' },
  { start: /^<Catch(?:2TestRun)?[\s>]/, ...CATCH2 },
  { start: /^<doctest[\s>]/, what: "doctest's own XML", instead: 'Run with --reporters=junit' },
  { start: /^<unittest-results[\s>]/, what: "UnitTest++'s XML", instead: CONVERT },
  { start: /^<(?:\w+:)?test-suite\s[^>]*urn:model\.allure/, ...ALLURE },
  // Robot descriptions in URDF have the same root.
  { start: /^<robot\s[^>]*generat(?:or|ed)\s*=/, ...ROBOT },
  {
    start: /^<(?:\w+:)?(?:events|execution)\s[^>]*schemas\.opentest4j\.org/,
    what: 'in the Open Test Reporting format',
    instead: "Use the runner's legacy JUnit XML",
  },
  {
    start: /^<(?:testExecutions|unitTest)\s[^>]*version/,
    what: "SonarQube's test execution report",
    instead: "Turn on the test runner's JUnit reporter",
  },
  { start: /^<MSpec[\s>]/, what: "MSpec's XML", instead: 'Run dotnet test with --logger trx' },
  { start: /^<report\s[^>]*www\.gallio\.org/, what: "Gallio's XML", instead: CONVERT },
  {
    start: /^<(?:testResults|suiteResults)>\s*<FitNesseVersion/,
    what: "FitNesse's XML",
    instead: 'Ask for format=junit',
  },
  { start: /^<testResults\s[^>]*version/, what: "JMeter's results", instead: CONVERT },
  { start: /^<SquishReport[\s>]/, what: "Squish's XML", instead: 'Run with --reportgen junit' },
  { start: /^<gtester[\s>]/, what: "gtester's XML", instead: 'Run the tests with --tap' },
]

/** Throws if a document is a test report that Gate does not read. `head` is the start of the file. */
export function refuseXml(root: string, head: string, intake: Intake): void {
  const text = head.replace(/<!--.*?(?:-->|$)/gs, '')
  const at = text.indexOf(`<${root}`)
  const element = at < 0 ? `<${root}>` : text.slice(at)
  if (root === 'testng-results') refuseTestngResults(element, intake)
  if (root === 'failsafe-summary') refuseFailsafeSummary(element, intake)
  const unread = REPORTS.find(({ start }) => start.test(element))
  if (unread) throw refusal(unread)
}
