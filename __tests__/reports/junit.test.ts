import { fails, listing } from '../support/reports.ts'
import { judged, outcomes } from '../support/repository.ts'

const suite = (cases, attributes = 'name="s"') => `<testsuite ${attributes}>${cases}</testsuite>`
const testcase = (name, inner = '') => `<testcase classname="c" name="${name}">${inner}</testcase>`
const goFailure = (name, text = '') =>
  testcase(name, `<failure message="Failed">--- FAIL: ${name} (0s)\n${text}</failure>`)
const panicIn = (entry) =>
  `panic: no [recovered]\n\ngoroutine 7 [running]:\nshop.${entry}(0x0?)\n\t/w/a_test.go:9\ntesting.tRunner(0x1)\n`
const crashedIn = ({ tests }) => tests.filter(({ outcome }) => outcome === 'crashed').map(({ name }) => name)
const RETRIED = suite(testcase('a', '<failure message="x"/>') + testcase('a'))

test('a failed test with a passing namesake blocks, and its reason names the input for retries', async () => {
  const result = await judged(RETRIED)
  expect(outcomes(result)).toEqual(['a: failed', 'a: passed'])
  expect(result.tests[0].reason).toContain('duplicate-names')
})

test('with duplicate-names: retries, the last attempt decides, within one suite only', async () => {
  const inputs = { 'duplicate-names': 'retries' }
  expect(outcomes(await judged(RETRIED, inputs))).toEqual(['a: recovered'])
  expect(outcomes(await judged(suite(testcase('a') + testcase('a', '<error/>')), inputs))).toEqual(['a: failed'])
  expect(
    (await judged(`<testsuites>${suite(testcase('a', '<failure/>'))}${suite(testcase('a'))}</testsuites>`, inputs))
      .verdict,
  ).toBe('fail')
})

test("pytest's empty entries are failed tries, even with other tests between them", async () => {
  const result = await judged(suite(testcase('a') + testcase('b') + testcase('a') + testcase('a'), 'name="pytest"'))
  expect(outcomes(result)).toEqual(['a: recovered', 'b: passed'])
  expect(result.test('a').reason).toContain('2 failed attempts')
})

test('a status of failed is a failure, with no element to say so', async () => {
  expect(outcomes(await judged(suite('<testcase name="a" status="failed"/>')))).toEqual(['a: failed'])
})

test('a final failure counts after any number of flaky ones', async () => {
  expect(
    outcomes(await judged(suite(testcase('a', `${'<flakyFailure/>'.repeat(300)}<failure/><flakyFailure/>`)))),
  ).toEqual(['a: failed'])
})

test('reports that were concatenated are all read', async () => {
  const declared = (text) => `<?xml version="1.0"?>\n${text}\n`
  expect(outcomes(await judged(declared(suite(testcase('a'))) + declared(suite(testcase('b', '<failure/>')))))).toEqual(
    ['a: passed', 'b: failed'],
  )
})

test("node:test's count of failures is heeded when no test shows one", async () => {
  const report = (failed) =>
    `<testsuites>${suite(testcase('child'))}<!-- pass 1 --><!-- fail ${failed} --></testsuites>`
  expect([(await judged(report(0))).verdict, (await judged(report(1))).verdict]).toEqual(['pass', 'fail'])
})

test('a message that says nothing gives way to the text', async () => {
  const result = await judged(suite(testcase('a', '<failure message="Failed">cart_test.go:1: got 3 want 2</failure>')))
  expect(result.test('a').message).toBe('cart_test.go:1: got 3 want 2')
})

test("in gotestsum's JUnit, a parent that failed only through a listed subtest does not block", async () => {
  const failed = (name, text) =>
    testcase(name, `<failure message="Failed">=== RUN   ${name}\n${text}--- FAIL: ${name} (0.00s)\n</failure>`)
  const report = suite(failed('TestA/b', '    cart_test.go:1: no\n') + failed('TestA', ''))
  expect((await judged(report, {}, { '.github/quarantine.yml': listing('TestA/b') })).verdict).toBe('pass')
})

test("only the last 4096 bytes of a failed test's output are kept", async () => {
  const { output } = (await judged({ a: fails('no', { stdout: `${'名'.repeat(100_000)}end` }) })).test('a')
  expect(output.trim()).toBe(`${'名'.repeat(1364)}end`)
})

test("the result's output holds the trace, then what the test printed", async () => {
  const body =
    '<failure message="no">at cart.js:3</failure><system-out>said</system-out><system-err>warned</system-err>'
  expect((await judged(suite(testcase('a', body)))).test('a').output).toBe('at cart.js:3\nsaid\nwarned')
})

test('duplicate-names: retries holds in a suite named pytest too', async () => {
  const report = RETRIED.replace('name="s"', 'name="pytest"')
  expect(outcomes(await judged(report, { 'duplicate-names': 'retries' }))).toEqual(['a: recovered'])
})

test.each([
  ['status="untested"', 'skipped'],
  ['result="Inconclusive"', 'skipped'],
  ['status="not run"', 'skipped'],
  ['result="Failed"', 'failed'],
  ['status="broken"', 'failed'],
])('a case with %s is %s', async (attribute, outcome) => {
  expect(outcomes(await judged(suite(`<testcase name="a" ${attribute}/>`)))).toEqual([`a: ${outcome}`])
})

test.each([
  [1, 'recovered'],
  [2, 'failed'],
])('beside one failure, a case with flaky="true" under a header that counts %i is %s', async (failures, outcome) => {
  const cases = `<testcase name="a" flaky="true"><failure/></testcase>${testcase('b', '<failure/>')}`
  expect(outcomes(await judged(suite(cases, `failures="${failures}"`)))).toEqual([`a: ${outcome}`, 'b: failed'])
})

test.each([
  ['TestMain', '<failure message="Failed">FAIL\texample.com/shop [setup failed]</failure>', 'fail'],
  ['TestMain', '<failure message="Failed">=== RUN   TestMain\n--- FAIL: TestMain (0.00s)</failure>', 'pass'],
  ['[build failed]', '<error message="Build error">a.go:1: undefined: x</error>', 'fail'],
  ['[setup failed]', '<failure message="Failed">no package</failure>', 'fail'],
  ['Failure', '<error message="Runtime error">panic: init</error>', 'fail'],
  ['Failure', '<failure message="expected 1"/>', 'pass'],
  ['loading test/cart_test.dart', '<error message="1 error"/>', 'fail'],
])('with %s listed, %s gives %s', async (name, element, verdict) => {
  const files = { '.github/quarantine.yml': listing(name) }
  expect((await judged(suite(testcase(name, element)), {}, files)).verdict).toBe(verdict)
})

test.each([
  ['TestA', 'TestA'],
  ['TestA.func1', 'TestA/b'],
  ['TestA.func1.1', 'TestA/b/c'],
  ['helper', 'TestA/b/c'],
])("a panic in %s, filed under the last subtest, is %s's", async (entry, owner) => {
  const report = suite(goFailure('TestA/b/c', panicIn(entry)) + goFailure('TestA/b') + goFailure('TestA'))
  expect(crashedIn(await judged(report))).toEqual([owner])
})

test("an exit code gets its suite's log, from either stream and either side", async () => {
  const cases = `<system-err>no disk</system-err>${testcase('a', '<error message="exited with error code 1"/>')}`
  expect((await judged(suite(cases, 'errors="1"'))).test('a').output).toBe('no disk')
})

test.each([
  [['TestA/b'], 'TestA/b'],
  [['TestA/b', 'TestA/c'], 'TestA'],
])("a subtest's panic, filed under its parent beside the failures %j, is %s's", async (subtests, owner) => {
  const report = suite(subtests.map((name) => goFailure(name)).join('') + goFailure('TestA', panicIn('TestA.func1')))
  expect(crashedIn(await judged(report))).toEqual([owner])
})
