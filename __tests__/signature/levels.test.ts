import { operandsOf } from '../../src/signature/operands.ts'
import { fails, goEvents, goTest, junit } from '../support/reports.ts'
import { Repository } from '../support/repository.ts'

const GREEN = { test_b: 'pass' }
const saying = (message, more) => junit({ test_b: fails(message, more) })

/** The verdicts on some reports, once each of `flakes` has failed and then passed on one commit. */
async function verdictsAfter(flakes, reports, { green = GREEN, files } = {}) {
  const repository = new Repository()
  Object.assign(repository.files, files)
  for (const flake of flakes) await repository.flake(flake, green)
  const verdicts = []
  for (const report of reports) verdicts.push((await repository.pull(report)).verdict)
  return verdicts
}

const whereFalse = (call, address) =>
  `assert False\n +  where False = ${call}()\n +    where ${call} = <Order at ${address}>.${call}`
const vitest = (key, got) =>
  `AssertionError: expected { id: 7, …(3) } to deeply equal { id: 7, …(3) }\n\n- Expected\n+ Received\n\n  {\n    "id": 7,\n-   "${key}": 2000,\n+   "${key}": ${got},\n  }`
const jest = (got) =>
  `expect(received).toEqual(expected)\n\n- Expected  - 1\n+ Received  + 1\n\n${'    "same": 1,\n'.repeat(12)}-   "total": 2000,\n+   "total": ${got},`
const pytest = (key) =>
  `AssertionError: assert {'a': 5,... 'id': 7, ...} == {'a': 5,... 'id': 7, ...}\n  Omitting 7 identical items\n  Differing items:\n  {'${key}': False} != {'${key}': True}`

test.each([
  ['got 1998, want 2000', 'got 1998, want 2000', 'got 4000, want 2000'],
  [
    'order 4821: expected:<2000> but was:<1998>',
    'order 9017: expected:<2000> but was:<1998>',
    'order 4821: expected:<2000> but was:<4000>',
  ],
  ['assert 19.98 == 20.0', 'assert 19.98 == 20.0', 'assert 40.0 == 20.0'],
  ['expected 1503 to be less than 1000', 'expected 1877 to be less than 1000', 'expected NaN to be less than 1000'],
  ['pid 874 is still running', 'pid 12 is still running', 'pid 874 has no log'],
  [whereFalse('is_ready', '0x7fca08f7'), whereFalse('is_ready', '0x7f11c2e0'), whereFalse('is_paid', '0x7fca08f7')],
  [vitest('cached', 1998), vitest('cached', 1998), vitest('total', 1998)],
  [vitest('total', 1998), vitest('total', 1998), vitest('total', 4000)],
  [jest(1998), jest(1998), jest(4000)],
  [pytest('cached'), pytest('cached'), pytest('paid')],
  [
    'request failed: {\n  "code": "busy"\n}',
    'request failed: {\n  "code": "busy"\n}',
    'request failed: {\n  "code": "no_column"\n}',
  ],
  ['AssertionError\nthe pool is empty', 'AssertionError\nthe pool is empty', 'AssertionError\nthe total is wrong'],
  ['соединение сброшено', 'соединение сброшено', 'неверная сумма'],
  ['接続がリセットされました', '接続がリセットされました', '合計が違います'],
  [
    "login failed: password='one-secret'",
    "login failed: password='two-secret'",
    "logout failed: password='one-secret'",
  ],
])('the flake %j is known again as %j, and is not %j', async (flake, again, broken) => {
  expect(await verdictsAfter([saying(flake)], [saying(again), saying(broken)])).toEqual(['pass', 'fail'])
})

test.each([
  ['assert 1998 == 2000', ['1998', '2000']],
  ["AssertionError: Decimal('19.98') != Decimal('19.99')", ["Decimal('19.98')", "Decimal('19.99')"]],
  ['assert [1, 2500] == [1, 2600]', ['[1, 2500]', '[1, 2600]']],
  ['Total(4821) = 1998, want 2000', ['1998,', '2000']],
  ['expected [2048] but found [1] within 10 seconds', ['[2048]', '[1]']],
  ['Expected: 2000 Received: 1998', ['2000', '1998']],
  ['assertion `left == right` failed left: 1998 right: 2000', ['1998', '2000']],
  ['Failed asserting that 1998 is identical to 2000.', ['1998', '2000.']],
  ['got 503 for order 4821', ['503']],
  ['assert <Cart at 0x7f77> == None', []],
  ['assert 1.52 < 1.0', []],
  ['no reply to 10.0.0.1:40213', []],
])('the operands of %j are %j', (line, operands) => expect(operandsOf(line)).toEqual(operands))

test('any value matches once two have flaked, but not one that the masks keep', async () => {
  const got = (total) => saying(`assert ${total} == 2000`)
  expect(await verdictsAfter([got(1998), got(1997)], [got(1996), got(0)])).toEqual(['pass', 'fail'])
})

test('two flakes that both open with "assert False" do not excuse a third cause', async () => {
  const unmet = (call) => saying(whereFalse(call, '0x7fca08f7'))
  expect(await verdictsAfter([unmet('is_ready'), unmet('is_open')], [unmet('is_open'), unmet('is_paid')])).toEqual([
    'pass',
    'fail',
  ])
})

test('the first five words match once three wordings have flaked', async () => {
  const [alder, birch, cedar, rowan] = ['alder', 'birch', 'cedar', 'rowan'].map((host) =>
    saying(`TimeoutError: no reply came from ${host}`),
  )
  expect(await verdictsAfter([alder, birch], [rowan])).toEqual(['fail'])
  expect(
    await verdictsAfter([alder, birch, cedar], [rowan, saying('TimeoutError: the lock was never released')]),
  ).toEqual(['pass', 'fail'])
})

test('the same message from another source line is another failure, but a line may move or be reformatted', async () => {
  const repository = new Repository()
  const at = async (line) => (await repository.pull(saying('not true', { line }))).verdict
  repository.files['tests/test_cart.py'] = 'check(server.ready)\ncheck(order.paid)\n'
  await repository.flake(saying('not true', { line: 1 }), GREEN)
  expect([await at(1), await at(2)]).toEqual(['pass', 'fail'])
  repository.files['tests/test_cart.py'] = '# Orders.\r\n    check( server.ready )\r\n'
  await repository.push(GREEN)
  expect(await at(2)).toBe('pass')
})

test("a bare exit code takes the log's lines that say why, which are never stored", async () => {
  const target = (log) =>
    `<testsuite name="t"><testcase name="t">${log ? '<error message="exited with error code 1"/>' : ''}</testcase><system-out>${log}\n-----\nRan 1 test\nin all\nof this\n</system-out></testsuite>`
  const [flake, broken] = [target('ConnectionResetError: peer went away'), target('AssertionError: totals differ')]
  expect(await verdictsAfter([flake], [flake, broken], { green: target('') })).toEqual(['pass', 'fail'])
  const repository = new Repository()
  await repository.push(flake)
  expect(JSON.stringify(repository.store.history.runs)).not.toContain('peer went away')
})

describe('a Go test', () => {
  const SOURCE = [
    't.Error(err)',
    's.T().Logf("polled %d times: %v", n, err.Error())',
    'if slow { b.Log("t.Error(slow)") }',
  ]
  const options = { green: goTest({ TestSync: 'pass' }), files: { 'cart/cart_test.go': SOURCE.join('\n') } }
  const chatter = (count, from) =>
    Array.from({ length: count }, (_, step) => `    cart_test.go:${2 + (step % 2)}: polled ${from + step} times\n`)
  const lines = (error, before, after, from) => [
    ...chatter(before, from),
    `    cart_test.go:1: ${error}\n`,
    `    logger.go:146: 2026-01-01T10:00:00Z\tINFO\tstep ${from}\n`,
    ...chatter(after, from + before),
  ]
  const asStream = (printed) =>
    goEvents([
      ['run', 'TestSync'],
      ...printed.map((text) => ['output', 'TestSync', text]),
      ['fail', 'TestSync'],
      ['output', undefined, 'FAIL\n'],
      ['fail'],
    ])
  const asJunit = (printed) =>
    `<testsuite><testcase classname="example.com/shop/cart" name="TestSync"><failure message="Failed">=== RUN   TestSync\n${printed.join('')}</failure></testcase></testsuite>`

  test.each(
    [asStream, asJunit].flatMap((write) => [
      [write, 2, 0],
      [write, 0, 100],
      [write, 5000, 5000],
    ]),
  )('is known by its error, whatever it logs (%p, %i lines before, %i after)', async (write, before, after) => {
    const report = (error, from) => write(lines(error, before, after, from))
    expect(
      await verdictsAfter(
        [report('connection reset', 0)],
        [report('connection reset', 7), report('balance is 3', 0)],
        options,
      ),
    ).toEqual(['pass', 'fail'])
    const repository = new Repository()
    Object.assign(repository.files, options.files)
    expect((await repository.pull(report('connection reset', 0))).test('TestSync')).toMatchObject({
      message: 'connection reset',
      line: 1,
    })
  })

  test("is known by its panic in gotestsum's JUnit", async () => {
    const panics = (why) =>
      asJunit([
        ...chatter(1, 0),
        `panic: ${why} [recovered]\n\ngoroutine 7 [running]:\nexample.com/shop/cart.TestSync(0x1)\n\t/w/cart/cart_test.go:1 +0x4b\n`,
      ])
    expect(await verdictsAfter([panics('reset')], [panics('reset'), panics('index out of range')], options)).toEqual([
      'pass',
      'fail',
    ])
  })
})
