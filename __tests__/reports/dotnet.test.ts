import { listing } from '../support/reports.ts'
import { judged, outcomes } from '../support/repository.ts'

const RETRIES = { 'duplicate-names': 'retries' }
const LIST = { 'quarantine.json': listing({ classname: 'Shop.Cart', name: 'Syncs' }) }
const forgiving = (report) => judged(report, { quarantine: 'quarantine.json' }, LIST)
const kinds = ({ problems }) => problems.map(({ kind }) => kind)

describe('TRX', () => {
  const result = (name, outcome, more = '', tag = 'UnitTestResult', inner = '') =>
    `<${tag} testId="a" testName="${name}" outcome="${outcome}" ${more}>${inner}</${tag}>`
  const definition = (id, storage) =>
    `<UnitTest id="${id}" storage="${storage}"><TestMethod className="Shop.Cart"/></UnitTest>`
  const trx = (results, summary = '', outcome = 'Failed') =>
    `<TestRun><Results>${results}</Results>
    <TestDefinitions>${definition('a', 'net8/shop.dll')}${definition('b', 'net9/shop.dll')}</TestDefinitions>
    <ResultSummary outcome="${outcome}">${summary}</ResultSummary></TestRun>`
  const info = (text, outcome = 'Error') => `<RunInfo outcome="${outcome}"><Text>${text}</Text></RunInfo>`
  const FAILED = result('Syncs', 'Failed')
  const ECHO = info('[xUnit.net 00:00:00.12]     Shop.Cart.Syncs [FAIL]')

  test.each([
    'テスト ホストがクラッシュしました',
    "Exit code indicates failure: '13'.",
    "Exit code indicates failure: '20'.",
    '[xUnit.net 00:00:00.20]     [Test Class Cleanup Failure (Shop.Cart)] System.IO.IOException',
    'Host lost after: [xUnit.net 00:00:00.12] Shop.Cart.Syncs [FAIL]',
  ])('the run error "%s" blocks beside a forgiven failure', async (text) => {
    const { verdict, plain } = await forgiving(trx(FAILED, `<RunInfos>${ECHO}${info(text)}${ECHO}</RunInfos>`))
    expect([verdict, plain.problems]).toMatchObject(['fail', [{ kind: 'incomplete-run', output: text }]])
  })

  test.each([
    ["xUnit.net's line for a failed test", ECHO],
    ["Microsoft.Testing.Platform's code for failed tests", info("Exit code indicates failure: '2'. See the docs.")],
    ['a warning', info('No coverage was collected', 'Warning')],
    ['a count that the results bear out', '<Counters total="1" failed="1" error="0"/>'],
  ])('%s leaves a forgiven failure forgiven', async (_, summary) => {
    expect(await forgiving(trx(FAILED, summary))).toMatchObject({ verdict: 'pass', problems: [] })
  })

  test.each([
    ['failed="2"', 'suite-failure'],
    ['failed="1" error="1"', 'suite-failure'],
    ['failed="1" timeout="1"', 'suite-failure'],
    ['failed="1" aborted="1"', 'suite-failure'],
    ['failed="1" inProgress="1"', 'incomplete-run'],
  ])('the counters %s block when one failure is shown', async (counters, kind) => {
    expect(kinds(await forgiving(trx(FAILED, `<Counters ${counters}/>`)))).toEqual([kind])
  })

  test('a data-driven test may be counted as well as its rows', async () => {
    const parent = result('Rows', 'Failed', '', 'TestResultAggregation', `<InnerResults>${FAILED}</InnerResults>`)
    const judgement = await forgiving(trx(parent, '<Counters failed="2"/>'))
    expect([judgement.verdict, outcomes(judgement)]).toEqual(['pass', ['Syncs: failed']])
  })

  test.each([
    'TestResultAggregation',
    'WebTestResult',
    'GenericTestResult',
    'ManualTestResult',
    'TestResult',
    'LoadTestResult',
  ])('<%s> is a result', async (tag) => {
    const error = '<Output><ErrorInfo><Message>status 500</Message></ErrorInfo></Output>'
    const judgement = await forgiving(trx(FAILED + result('Pays', 'Failed', '', tag, error)))
    expect([judgement.verdict, judgement.counts.failed]).toEqual(['fail', 2])
    expect(JSON.stringify(judgement.test('Pays'))).toContain('status 500')
  })

  test.each([
    ['Inconclusive', 'skipped', 'pass'],
    ['Pending', 'skipped', 'pass'],
    ['NotRunnable', 'failed', 'fail'],
    ['Timeout', 'failed', 'fail'],
    ['PassedButRunAborted', 'passed', 'fail'],
  ])('the outcome %s is %s, and the verdict %s', async (given, outcome, verdict) => {
    const judgement = await judged(trx(result('Adds', given), '', 'Completed'))
    expect([outcomes(judgement), judgement.verdict]).toEqual([[`Adds: ${outcome}`], verdict])
  })

  test('namesakes are attempts in the order of their start, only if the input says so', async () => {
    const at = (outcome, time) => result('Syncs', outcome, `startTime="2026-06-01T${time}"`)
    const recovered = trx(at('Passed', '10:00:00.0000900Z') + at('Failed', '12:00:00.0000100+02:00'))
    expect(await judged(recovered, RETRIES)).toMatchObject({ verdict: 'pass', counts: { total: 1, recovered: 1 } })
    expect(await judged(recovered)).toMatchObject({ verdict: 'fail', counts: { total: 2, failed: 1 } })
    const broken = trx(at('Failed', '10:00:02Z') + at('Passed', '10:00:01Z'))
    expect(outcomes(await judged(broken, RETRIES))).toEqual(['Syncs: failed'])
  })

  test.each([
    ['another assembly', result('Syncs', 'Passed').replace('"a"', '"b"')],
    ['another data row', result('Syncs', 'Passed', 'dataRowInfo="1"')],
  ])('a pass in %s is no retry', async (_, pass) => {
    expect(outcomes(await judged(trx(FAILED + pass), RETRIES))).toEqual(['Syncs: failed', 'Syncs: passed'])
  })
})

describe('NUnit', () => {
  const testCase = (attributes, inner = '') => `<test-case name="Shop.Cart.Syncs" ${attributes}>${inner}</test-case>`
  const assembly = (cases) => `<test-suite type="Assembly" name="shop.dll">${cases}</test-suite>`
  const run = (inner, attributes = '') => `<test-run ${attributes}>${inner}</test-run>`
  const [FAILED, PASSED] = [testCase('result="Failed"'), testCase('result="Passed"')]
  const FAILURE = '<failure><message>connection reset</message></failure>'

  test.each([
    ['', '<failure/>', 'failed'],
    ['success="True"', FAILURE, 'failed'],
    ['result="Passed"', FAILURE, 'failed'],
    ['result="Passed"', '<failure/>', 'passed'],
    ['executed="True"', '', 'passed'],
    ['result="Inconclusive"', '<reason><message>no till</message></reason>', 'skipped'],
    ['runstate="Runnable"', '', 'skipped'],
  ])('a case with [%s] and [%s] is %s', async (attributes, inner, outcome) => {
    expect(outcomes(await judged(run(testCase(attributes, inner))))).toEqual([`Syncs: ${outcome}`])
  })

  test.each([
    [run(FAILED, 'result="Failed" failed="1"'), []],
    [run(FAILED, 'result="Failed" failed="2"'), ['suite-failure']],
    [`<test-results failures="1" errors="1">${FAILED}</test-results>`, ['suite-failure']],
    [run(assembly(FAILURE + PASSED)), ['suite-failure']],
    [run(FAILED, 'result="Failed" label="Cancelled"'), ['incomplete-run']],
  ])('%s has the problems %j', async (report, expected) => {
    expect(kinds(await forgiving(report))).toEqual(expected)
  })

  test('a suite may be the root', async () => {
    expect(outcomes(await judged(assembly(FAILED)))).toEqual(['Syncs: failed'])
  })

  test.each([
    '<test-suite><test-cases><test-case status="failed"><name>Syncs</name></test-case></test-cases></test-suite>',
    '<test-suite name="cart"><check ok="false"/></test-suite>',
  ])("another tool's %s blocks, even where no tests are expected", async (report) => {
    const judgement = await judged(report, { partial: 'true' })
    expect([judgement.verdict, judgement.counts.total]).toEqual(['fail', 0])
    expect(judgement.messages).toContain("not NUnit's results")
  })

  test('namesakes are attempts within one assembly', async () => {
    expect(outcomes(await judged(run(assembly(FAILED + PASSED)), RETRIES))).toEqual(['Syncs: recovered'])
    expect((await judged(run(assembly(FAILED) + assembly(PASSED)), RETRIES)).verdict).toBe('fail')
  })
})

describe('xUnit.net', () => {
  const entry = (result) => `<test type="Shop.Cart" name="Shop.Cart.Syncs" result="${result}"/>`
  const assembly = (tests, failed = 0) => `<assembly failed="${failed}">${tests}</assembly>`

  test('namesakes are attempts within one assembly', async () => {
    expect(outcomes(await judged(assembly(entry('Fail') + entry('Pass'), 1), RETRIES))).toEqual(['Syncs: recovered'])
    const two = `<assemblies>${assembly(entry('Fail'), 1)}${assembly(entry('Pass'))}</assemblies>`
    expect((await judged(two, RETRIES)).verdict).toBe('fail')
  })

  test('a forgiven failure does not explain a count of two', async () => {
    expect((await forgiving(assembly(entry('Fail'), 1))).verdict).toBe('pass')
    expect(kinds(await forgiving(assembly(entry('Fail'), 2)))).toEqual(['suite-failure'])
  })
})
