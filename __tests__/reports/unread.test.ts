import { folderWith } from '../support/files.ts'
import { fails, junit, listing } from '../support/reports.ts'
import { Repository } from '../support/repository.ts'

const GREEN = junit({ test_a: 'pass' })
const judge = (files) => new Repository().judgeFolder(folderWith(files), { report: 'out/**/*' })
const besideGood = (text) => judge({ 'out/good.xml': GREEN, 'out/other': text })

test.each([
  ['Boost.Test', '<TestLog><TestSuite name="cart"/></TestLog>'],
  ['Boost.Test', '<TestResult><TestSuite name="cart" result="failed"/></TestResult>'],
  [
    'CTest',
    '<?xml version="1.0"?>\n<Site BuildName="x"\n Name="y">\n<Testing><Test Status="failed"/></Testing></Site>',
  ],
  ['Qt Test', '<TestCase name="Cart"><TestFunction name="adds"/></TestCase>'],
  ['CUnit', '<!DOCTYPE CUNIT_TEST_RUN_REPORT SYSTEM "CUnit-Run.dtd">\n<CUNIT_TEST_RUN_REPORT></CUNIT_TEST_RUN_REPORT>'],
  ['CppUnit', '<TestRun>\n  <FailedTests><FailedTest id="1"/></FailedTests></TestRun>'],
  ['CppUnit', '<TestRun><!-- a run --><FailedTests/></TestRun>'],
  ["Check's", '<testsuites xmlns="http://check.sourceforge.net/ns"><suite/></testsuites>'],
  ['Catch2', '<Catch2TestRun name="cart"/>'],
  ['doctest', '<doctest binary="cart"/>'],
  ['Allure', '<ns2:test-suite xmlns:ns2="urn:model.allure.qatools.yandex.ru"/>'],
  ['Allure', '<test-suite start="1" xmlns="urn:model.allure.qatools.yandex.ru"/>'],
  ['Allure', '{"name":"adds","status":"failed","historyId":"1","uuid":"2"}'],
  ['Robot Framework', '<robot generator="Robot 7.0"/>'],
  ['Open Test Reporting', '<e:events xmlns:e="https://schemas.opentest4j.org/reporting/events/0.1.0"/>'],
  ['Cucumber', '[{"name":"Cart","uri":"cart.feature","keyword":"Feature","elements":[]}]'],
  ['Cucumber', '{"meta":{"protocolVersion":"27.0.2","implementation":{"name":"cucumber-js"}}}\n{"source":{}}'],
  ['behave', '[{"name":"Cart","status":"failed","keyword":"Feature","location":"cart.feature:1"}]'],
  ['Ginkgo', '[{"SuitePath":"/shop","SuiteSucceeded":false}]'],
  ['Jest', '{"testResults":[],"numTotalTests":1}'],
  ['Playwright', '{"config":{},"suites":[],"stats":{"expected":0,"unexpected":1}}'],
  ['pytest', '{"exitcode":1,"summary":{"total":1},"tests":[{"nodeid":"a","outcome":"failed"}]}'],
  ['GoogleTest', '{"tests":1,"failures":1,"testsuites":[{"name":"Cart","failures":1}]}'],
  ['mochawesome', '{"stats":{"suites":1,"tests":1,"passes":1,"failures":0,"testsRegistered":1},"results":[]}'],
  ['json-stream', '["start",{"total":1}]\n["fail",{"title":"adds"}]'],
])('%#: a report of %s blocks beside a good one', async (name, text) => {
  const { verdict, messages } = await besideGood(text)
  expect(verdict).toBe('fail')
  expect(messages).toMatch(new RegExp(`^out/other is .*${name}.*, which Gate does not read\\. [A-Z]`))
})

test.each([
  '<project><build/></project>',
  '<coverage line-rate="1"/>',
  '<report name="jacoco"/>',
  '<checkstyle><file name="a"><error line="1"/></file></checkstyle>',
  '<suite name="Failed suite"><test name="cart"/></suite>',
  '<Site Name="y"><Build/></Site>',
  '<robot name="arm"><link name="base"/></robot>',
  '{"name":"shop","version":"1.0.0","scripts":{"test":"mocha"}}',
  '{"version":"1.0.0","messages":{"hello":"Hello"},"examples":[{"title":"a"}],"summary":"texts"}',
  '{"protocolVersion":"0.1.0","tests":["a.js"]}',
  '{"status":"passed","failedTests":[]}',
  '{"uuid":"1","children":["2"],"befores":[{"status":"passed"}],"start":1,"stop":2}',
  '[{"filePath":"a.js","messages":[],"errorCount":0}]',
])('%s is no report, and is skipped', async (text) => {
  const { verdict, problems, counts } = await besideGood(text)
  expect([verdict, problems, counts.total]).toEqual(['pass', [], 1])
})

describe("files that Maven writes beside its JUnit reports' tests", () => {
  const testng = (failed, total = 1) => ({
    'out/a/testng-results.xml': `<testng-results skipped="0" failed="${failed}" total="${total}"/>`,
  })
  const failsafe = (failures, message = '<failureMessage xsi:nil="true"/>', timeout = false) => ({
    'out/a/failsafe-summary.xml': `<failsafe-summary timeout="${timeout}"><errors>0</errors><failures>${failures}</failures>${message}</failsafe-summary>`,
  })
  const listed = { '.github/quarantine.yml': listing('test_b') }
  const TWINS = {
    'a pass': { 'out/a/TEST-Cart.xml': GREEN },
    'a forgiven failure': { 'out/a/TEST-Cart.xml': junit({ test_b: fails() }), ...listed },
    "another module's forgiven failure": { 'out/0/TEST-Cart.xml': junit({ test_b: fails() }), ...listed },
  }

  test.each([
    ['TestNG with no failure', 'a pass', 'pass', testng(0)],
    ['TestNG with a failure', 'a forgiven failure', 'pass', testng(1)],
    ['TestNG with a failure', 'a pass', 'fail', testng(1)],
    ['TestNG with a failure', "another module's forgiven failure", 'fail', testng(1)],
    ['TestNG with no failure', "another module's forgiven failure", 'fail', testng(0)],
    ['TestNG with no tests', "another module's forgiven failure", 'pass', testng(0, 0)],
    ['Failsafe with no failure', "another module's forgiven failure", 'pass', failsafe(0)],
    ['Failsafe with an empty message', 'a pass', 'pass', failsafe(0, '<failureMessage>\n</failureMessage>')],
    ['Failsafe with a failure', 'a forgiven failure', 'pass', failsafe(1)],
    ['Failsafe with a failure', 'a pass', 'fail', failsafe(1)],
    ['Failsafe with a dead fork', 'a forgiven failure', 'fail', failsafe(1, '<failureMessage>Died</failureMessage>')],
    ['Failsafe with a timeout', 'a pass', 'fail', failsafe(0, '', true)],
  ])('%s and %s: %s', async (_, twin, verdict, files) => {
    expect((await judge({ ...TWINS[twin], ...files })).verdict).toBe(verdict)
  })
})
