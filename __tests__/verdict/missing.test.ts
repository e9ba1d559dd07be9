import { fails, goTest, junit, listing } from '../support/reports.ts'
import { Repository } from '../support/repository.ts'

const GO = { TestA: 'pass', TestFlaky: 'pass', TestB: 'pass' }
const GREEN = { test_a: 'pass', test_b: 'pass' }
const RED = { ...GREEN, test_b: fails() }
let repository
beforeEach(() => {
  repository = new Repository()
})

test('a quarantined crash lists the tests that it skipped, however many runs it has crashed for', async () => {
  const crash = goTest({ ...GO, TestFlaky: 'exit' })
  repository.quarantine = listing('TestFlaky')
  await repository.pushAll(goTest(GO), crash, crash)
  expect(await repository.pull(crash)).toMatchObject({
    verdict: 'pass',
    counts: { notRun: 1, removed: 0 },
    messages: expect.stringContaining('cart.TestB'),
  })
  expect(await repository.pull(crash, { inputs: { 'fail-on-not-run': 'true' } })).toMatchObject({
    verdict: 'fail',
    counts: { blocking: 1 },
  })
  expect((await repository.pull(goTest(GO))).counts).toMatchObject({ added: 0 })
})

test('a test that is missing from a passing package is removed, whatever fails elsewhere', async () => {
  const other = (outcome) => goTest({ TestX: outcome }, { name: 'example.com/shop/tax' })
  await repository.push(goTest(GO) + other('pass'))
  expect((await repository.pull(goTest({ TestA: 'pass' }) + other('fail'))).counts).toMatchObject({
    notRun: 0,
    removed: 2,
  })
})

test('each test is compared with its latest result, past partial and broken runs', async () => {
  await repository.push({ breaks: 'pass', stays: fails(), mends: fails(), goes: 'pass' })
  await repository.push({ breaks: 'pass' }, { inputs: { partial: 'true' } })
  await repository.push('')
  const { tests } = await repository.pull({ breaks: fails(), stays: fails(), mends: 'pass', comes: 'pass' })
  expect(tests.map(({ change, outcome }) => change ?? outcome)).toEqual([
    'new-failure',
    'still-failing',
    'fixed',
    'added',
    'not-run',
  ])
})

describe('a suite of the last passing run that is missing', () => {
  const isLost = async (report, inputs) =>
    (await repository.pull(report, { inputs })).problems.some(({ kind }) => kind === 'lost-suite')
  beforeEach(async () => {
    repository.files['tests/test_tax.py'] = 'def test_vat(): pass'
    await repository.push(junit(GREEN) + junit({ test_vat: 'pass' }, 'tests.test_tax'))
  })

  test('is lost, even beside a forgiven failure', async () => {
    repository.quarantine = listing('test_b')
    expect([await isLost(GREEN), await isLost(RED, { 'test-outcome': 'failure' })]).toEqual([true, true])
  })

  test('is not lost when the tests exited 0, the run is partial or its tests moved', async () => {
    const moved = junit(GREEN) + junit({ test_vat: 'pass' }, 'tests.test_tax.TestVat')
    expect([
      await isLost(GREEN, { 'test-outcome': 'success' }),
      await isLost(GREEN, { partial: 'true' }),
      await isLost(moved),
    ]).toEqual([false, false, false])
  })

  test('is not lost when it is listed', async () => {
    repository.quarantine = listing({ classname: 'tests.test_tax', name: '*' })
    expect(await isLost(GREEN)).toBe(false)
  })

  test('is not lost when it is deleted, though another file has a test of that name', async () => {
    delete repository.files['tests/test_tax.py']
    repository.files['tests/test_cart.py'] = 'def test_vat(): pass'
    expect(await isLost(GREEN)).toBe(false)
  })
})

test("jest-junit's suites are found by their titles, nested ones too", async () => {
  const jest = (suite, title) =>
    `<testsuite name="${suite}"><testcase classname="${suite} ${title}" name="${suite} ${title}"/></testsuite>`
  await repository.push(jest('cart', 'adds') + jest('tax', "in the EU isn't zero"))
  expect((await repository.pull(jest('cart', 'adds'))).verdict).toBe('pass')
  repository.files['tax.test.js'] = "describe('tax', () => describe(`in the EU`, () => it('isn\\'t zero')))"
  expect((await repository.pull(jest('cart', 'adds'))).messages).toContain('not in the report: tax.')
})
