import { goEvents, goTest, listing } from '../support/reports.ts'
import { judged, outcomes } from '../support/repository.ts'

const LIST = '.github/quarantine.yml'
const ENDS_FAILED = [['output', undefined, 'FAIL\n'], ['fail']]
const failed = (test, text) => [
  ...(text ? [['output', test, text]] : []),
  ['output', test, `--- FAIL: ${test} (0.00s)\n`],
  ['fail', test],
]
const trace = (test, entry) =>
  [
    'panic: boom [recovered]',
    '',
    'goroutine 7 [running]:',
    `example.com/shop/cart.${entry}(0x1)`,
    '\t/w/cart/cart_test.go:9 +0x1',
    'testing.tRunner(0x1)',
  ].map((line) => ['output', test, `${line}\n`])

test('under -count, one failure among passes is a failure', async () => {
  const rows = [['run', 'TestA'], ...failed('TestA'), ['run', 'TestA'], ['pass', 'TestA'], ...ENDS_FAILED]
  expect(outcomes(await judged(goEvents(rows)))).toEqual(['TestA: failed'])
})

test('a test that passes in one run of its package and fails in the next has failed', async () => {
  expect(outcomes(await judged(goTest({ TestA: 'pass' }) + goTest({ TestA: 'fail' })))).toEqual(['TestA: failed'])
})

test("a parent's own panic is not blamed on a subtest that failed before it", async () => {
  const rows = [
    ['run', 'TestA'],
    ['run', 'TestA/b'],
    ...failed('TestA/b', '    cart_test.go:1: no\n'),
    ['output', 'TestA', '--- FAIL: TestA (0.00s)\n'],
    ...trace('TestA', 'TestA'),
    ['fail', 'TestA'],
    ['fail'],
  ]
  const result = await judged(goEvents(rows), {}, { [LIST]: listing('TestA/b') })
  expect([outcomes(result), result.verdict]).toEqual([['TestA: crashed', 'TestA/b: failed'], 'fail'])
})

test.each([
  ['TestA.func1.1', ['TestA: failed', 'TestA/b: failed', 'TestA/b/c: crashed']],
  ['TestA.func1', ['TestA: failed', 'TestA/b: crashed', 'TestA/b/c: failed']],
])('among nested subtests, a panic in %s is blamed by its depth', async (entry, expected) => {
  const rows = [
    ['run', 'TestA'],
    ['run', 'TestA/b'],
    ['run', 'TestA/b/c'],
    ...failed('TestA/b/c'),
    ...failed('TestA/b'),
    ['output', 'TestA', '--- FAIL: TestA (0.00s)\n'],
    ...trace('TestA', entry),
    ['fail', 'TestA'],
    ['fail'],
  ]
  expect(outcomes(await judged(goEvents(rows)))).toEqual(expected)
})

test('an exit with two tests running blames neither, and nothing forgives it', async () => {
  const result = await judged(
    goEvents([['run', 'TestA'], ['run', 'TestB'], ['fail']]),
    {},
    { [LIST]: listing('TestA', 'TestB') },
  )
  expect([outcomes(result), result.verdict]).toEqual([['TestA: not-run', 'TestB: not-run'], 'fail'])
})

test("TestMain's panic after a listed failure still blocks", async () => {
  const rows = [
    ['run', 'TestA'],
    ...failed('TestA'),
    ['output', undefined, 'FAIL\n'],
    ...trace(undefined, 'TestMain'),
    ['fail'],
  ]
  expect((await judged(goEvents(rows), {}, { [LIST]: listing('TestA') })).messages).toContain('failed outside any test')
})

test.each([
  ['\tt.Log("starting")', 'pass'],
  ['\tt.Error("starting")', 'fail'],
  ['\tt.Log("starting")\n\tt.Fail()', 'fail'],
])("a parent's own line counts unless the source shows it to be logging: %j", async (source, verdict) => {
  const rows = [
    ['run', 'TestA'],
    ['output', 'TestA', '    cart_test.go:1: starting\n'],
    ['run', 'TestA/b'],
    ...failed('TestA/b'),
    ...failed('TestA'),
    ...ENDS_FAILED,
  ]
  expect((await judged(goEvents(rows), {}, { [LIST]: listing('TestA/b'), 'cart/cart_test.go': source })).verdict).toBe(
    verdict,
  )
})

test("a silent failure is placed at its declaration, and a build failure at the compiler's line", async () => {
  const silent = await judged(
    goEvents([['run', 'TestA'], ...failed('TestA'), ...ENDS_FAILED]),
    {},
    { 'cart/a_test.go': 'package cart\n\nfunc TestA(t *testing.T) {' },
  )
  expect(silent.test('TestA')).toMatchObject({ file: 'cart/a_test.go', line: 3 })
  const unbuilt = await judged('cart/cart_test.go:14:5: undefined: Tax\nFAIL\texample.com/shop/cart [build failed]\n')
  expect(unbuilt.plain.problems[0].place).toEqual({ file: 'cart/cart_test.go', line: 14 })
})

test('a parent that stays failed blocks once no subtest of it does', async () => {
  const subtestFails = [
    ['run', 'TestA'],
    ['run', 'TestA/b'],
    ...failed('TestA/b', '    a_test.go:1: no\n'),
    ...failed('TestA'),
  ]
  const onlySubtestPasses = [['run', 'TestA/b'], ['pass', 'TestA/b'], ['output', undefined, 'PASS\n'], ['pass']]
  const result = await judged(goEvents([...subtestFails, ...ENDS_FAILED]) + goEvents(onlySubtestPasses))
  expect(outcomes(result).sort()).toEqual(['TestA/b: recovered', 'TestA: failed'])
  expect(result.verdict).toBe('fail')
})
