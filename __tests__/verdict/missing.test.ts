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

describe('a Go package that the stream lacks', () => {
  const [cart, flaked, tax] = [
    goTest({ TestA: 'pass' }),
    goTest({ TestA: 'fail' }),
    goTest({ TestVat: 'pass' }, { name: 'example.com/shop/tax' }),
  ]
  const failed = { inputs: { 'test-outcome': 'failure' } }
  beforeEach(async () => {
    repository.files['tax/tax_test.go'] = 'func TestVat(t *testing.T) {}'
    repository.quarantine = listing('TestA')
    await repository.push(cart + tax)
  })

  test.each([
    ['a forgiven failure', flaked],
    ['a forgiven crash', goTest({ TestA: 'exit' })],
  ])('is lost behind %s', async (_, report) => {
    expect(await repository.pull(report, failed)).toMatchObject({
      verdict: 'fail',
      counts: { notRun: 1, removed: 0 },
      messages: expect.stringContaining('report: example.com/shop/tax.'),
    })
  })

  test('is not lost if the tests exited 0, it reported no tests, or it is deleted', async () => {
    const results = [
      await repository.pull(cart, { inputs: { 'test-outcome': '0' } }),
      await repository.pull(flaked + goTest({}, { name: 'example.com/shop/tax' }), failed),
    ]
    delete repository.files['tax/tax_test.go']
    results.push(await repository.pull(flaked, failed))
    expect(results).toMatchObject(Array(3).fill({ verdict: 'pass', counts: { removed: 1 } }))
  })
})

describe('a Jest file that reported nothing', () => {
  const jest = (suite, ...titles) =>
    `<testsuite name="${suite}">${titles.map((title) => `<testcase classname="${title}" name="${title}"/>`).join('')}</testsuite>`
  const sync = jest('sync', 'sync connects')
  beforeEach(() => {
    repository.files['sync.test.js'] = "describe('sync', () => { it('connects', () => {}) })"
  })

  // biome-ignore-start lint/suspicious/noTemplateCurlyInString: these are sources
  test.each([
    [
      "describe('cart', () => { test('is empty', f); test.each(COUNTS)('adds %i items', f) })",
      'cart',
      (n) => ['cart is empty', `cart adds ${n} items`],
    ],
    ["describe('cart', () => { test.each`\n a\n ${1}\n`('adds $a', f) })", 'cart', (n) => [`cart adds ${n}`]],
    ['describe(Cart.name, () => { for (const n of all) it(`adds ${n}`, f) })', 'Cart', (n) => [`Cart adds ${n}`]],
    ["describe('cart', () => { it('adds ' + n + ' items', f) })", 'cart', (n) => [`cart adds ${n} items`]],
    ["describe('cart', () => { for (const c of cases) it(c.title, f) })", 'cart', (n) => [`cart case ${n}`]],
    ["describe.each(DBS)('%s cart', () => { it('saves', f) })", 'pg cart', (n) => [`pg${n} cart saves`]],
    ["test.each(COUNTS)('adds %d', f)", 'undefined', (n) => [`adds ${n}`]],
    [
      "describe('sync', () => { it('retries', f); it.each(A)('waits %d ms', f) })",
      'sync',
      (n) => ['sync retries', `sync waits ${n} ms`],
    ],
  ])('is lost, whatever form its titles have: %s', async (source, suite, titlesOf) => {
    repository.files['cart.test.js'] = source
    await repository.push(sync + jest(suite, ...titlesOf(1)))
    const verdicts = [
      (await repository.pull(sync)).verdict,
      (await repository.pull(sync + jest(suite, ...titlesOf(2)))).verdict,
    ]
    delete repository.files['cart.test.js']
    expect([...verdicts, (await repository.pull(sync)).verdict]).toEqual(['fail', 'pass', 'pass'])
  })
  // biome-ignore-end lint/suspicious/noTemplateCurlyInString: these are sources
})

describe('tests that vanish from the middle of a file', () => {
  const source = (...names) => names.map((name) => `def ${name}():\n    pass\n`).join('')
  const half = { test_a: 'pass', 'test_b[91c7]': 'pass' }
  beforeEach(async () => {
    repository.files['tests/test_cart.py'] = source('test_a', 'test_b', 'test_c')
    await repository.push({ test_a: 'pass', 'test_b[4f2a]': 'pass', test_c: 'pass' })
  })

  test('block when nothing failed and the file is unchanged, even while the default branch is red', async () => {
    const expected = {
      verdict: 'fail',
      counts: { notRun: 1 },
      messages: expect.stringContaining('has not changed: tests.test_cart.test_c.'),
    }
    expect(await repository.pull(half)).toMatchObject(expected)
    await repository.pushAll(...Array(2).fill({ test_a: fails(), 'test_b[4f2a]': 'pass', test_c: 'pass' }))
    expect(await repository.pull(half)).toMatchObject(expected)
  })

  test('do not if they have new ids, the tests exited 0, or the file changed', async () => {
    const results = [
      await repository.pull({ ...half, test_c: 'pass' }),
      await repository.pull(half, { inputs: { 'test-outcome': 'success' } }),
    ]
    repository.files['tests/test_cart.py'] += 'del test_c\n'
    expect([...results, await repository.pull(half)]).toMatchObject(
      Array(3).fill({ verdict: 'pass', counts: { notRun: 0 } }),
    )
  })
})

test.each([
  [
    'tests/test_tax.py',
    'def test_vat(): pass',
    junit(GREEN) + junit({ test_vat: 'pass' }, 'tests.test_tax'),
    junit(RED),
  ],
  [
    'cart/tax_test.go',
    'func TestVat(t *testing.T) {}',
    goTest({ TestA: 'pass', TestVat: 'pass' }),
    goTest({ TestA: 'fail' }),
  ],
])('beside a failure, the tests of %s did not run, unless the file is gone', async (file, source, whole, failed) => {
  Object.assign(repository.files, { [file]: source, 'cart/cart_test.go': 'func TestA(t *testing.T) {}' })
  await repository.push(whole)
  expect((await repository.pull(failed)).counts).toMatchObject({ notRun: 1, removed: 0 })
  delete repository.files[file]
  expect((await repository.pull(failed)).counts).toMatchObject({ notRun: 0, removed: 1 })
})
