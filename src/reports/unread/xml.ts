import type { Intake } from '../intake.ts'
import { ALLURE, CATCH2, ROBOT, refusal, type Unread } from './refusal.ts'
import { refuseFailsafeSummary, refuseTestngResults } from './twins.ts'

const CONVERT = 'Convert it to JUnit XML'
const QT = { what: "Qt Test's own XML", instead: 'Run with -o report.xml,junitxml' }

/** By root element. `holds` tells those that share it with a format that Gate reads, or with files of no tests. */
const REPORTS: (Unread & { roots: string[]; holds?: RegExp })[] = [
  { roots: ['TestLog', 'TestResult'], what: "Boost.Test's own XML", instead: 'Run with --logger=JUNIT,all,report.xml' },
  {
    roots: ['Site'],
    holds: /<Testing[\s>]/,
    what: "CTest's Test.xml",
    instead: 'Run ctest with --output-junit report.xml',
  },
  { roots: ['TestCase'], ...QT },
  { roots: ['Environment'], holds: /<QtVersion>/, ...QT, what: "Qt Test's light XML" },
  { roots: ['CUNIT_TEST_RUN_REPORT'], what: "CUnit's XML", instead: CONVERT },
  { roots: ['TestRun'], holds: /^[^>]*>\s*<(?:FailedTests|SuccessfulTests)/, what: "CppUnit's XML", instead: CONVERT },
  {
    roots: ['testsuites'],
    holds: /^[^>]*check\.sourceforge\.net/,
    what: "Check's XML",
    instead: 'Set CK_TAP_LOG_FILE_NAME',
  },
  { roots: ['Catch', 'Catch2TestRun'], ...CATCH2 },
  { roots: ['doctest'], what: "doctest's own XML", instead: 'Run with --reporters=junit' },
  { roots: ['unittest-results'], what: "UnitTest++'s XML", instead: CONVERT },
  { roots: ['test-suite'], holds: /^[^>]*urn:model\.allure/, ...ALLURE },
  // Robot descriptions in URDF have the same root.
  { roots: ['robot'], holds: /^[^>]*generat(?:or|ed)\s*=/, ...ROBOT },
  {
    roots: ['events', 'execution'],
    holds: /^[^>]*schemas\.opentest4j\.org/,
    what: 'in the Open Test Reporting format',
    instead: "Use the runner's legacy JUnit XML",
  },
  {
    roots: ['testExecutions', 'unitTest'],
    holds: /^[^>]*version/,
    what: "SonarQube's test execution report",
    instead: "Turn on the test runner's JUnit reporter",
  },
  { roots: ['MSpec'], what: "MSpec's XML", instead: 'Run dotnet test with --logger trx' },
  { roots: ['report'], holds: /^[^>]*www\.gallio\.org/, what: "Gallio's XML", instead: CONVERT },
  {
    roots: ['testResults', 'suiteResults'],
    holds: /<FitNesseVersion/,
    what: "FitNesse's XML",
    instead: 'Ask for format=junit',
  },
  { roots: ['testResults'], holds: /^[^>]*version/, what: "JMeter's results", instead: CONVERT },
  { roots: ['SquishReport'], what: "Squish's XML", instead: 'Run with --reportgen junit' },
  { roots: ['gtester'], what: "gtester's XML", instead: 'Run the tests with --tap' },
]

/** Throws if a document is a test report that Gate does not read. `head` gives the start of the file. */
export function refuseXml(root: string, head: () => string, intake: Intake): void {
  const element = () => {
    const text = head().replace(/<!--.*?(?:-->|$)/gs, '')
    const at = text.indexOf(`<${root}`)
    return at < 0 ? `<${root}>` : text.slice(at)
  }
  if (root === 'testng-results') refuseTestngResults(element(), intake)
  if (root === 'failsafe-summary') refuseFailsafeSummary(element(), intake)
  const name = root.slice(root.indexOf(':') + 1)
  const unread = REPORTS.find(({ roots, holds }) => roots.includes(name) && (holds?.test(element()) ?? true))
  if (unread) throw refusal(unread)
}
