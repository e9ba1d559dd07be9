import { cli } from '../support/cli.ts'
import { commitAll, folderWith, writeFiles } from '../support/files.ts'
import { fails, goTest, junit, listing, many, recovers, SOURCES } from '../support/reports.ts'
import { HOUR_MS, outcomes, Repository } from '../support/repository.ts'

const DAY_MS = 24 * HOUR_MS
const GREEN = { test_a: 'pass', test_b: 'pass' }
const RED = { ...GREEN, test_b: fails('no reply') }
const RETRIED = { ...GREEN, test_b: recovers('no reply') }
let repository
beforeEach(() => {
  repository = new Repository()
})
const verdictOn = async (report, options) => (await repository.pull(report, options)).verdict
const verdictsOfPushes = async (...reports) => {
  const verdicts = []
  for (const report of reports) verdicts.push((await repository.push(report)).verdict)
  return verdicts
}

test.each([
  ['a merge, revert, reland and revert', [[GREEN], [RED], [GREEN], [RED], [GREEN]], 'fail'],
  ['a pass before the failure on its commit', [[GREEN, 'one'], [RED, 'one'], [GREEN]], 'fail'],
  [
    'a pass after it',
    [
      [RED, 'one'],
      [GREEN, 'one'],
    ],
    'pass',
  ],
  ['a recovery', [[RETRIED]], 'pass'],
])('%s forgives for 100 runs or 30 days, and longer if it is proof', async (_, runs, later) => {
  for (const [report, commit] of runs) await repository.push(report, { commit })
  await repository.pushAll(...Array(95).fill(GREEN))
  expect(await verdictOn(RED, { time: repository.time + 240 * DAY_MS })).toBe('pass')
  await repository.pushAll(...Array(10).fill(GREEN))
  expect([await verdictOn(RED), await verdictOn(RED, { time: repository.time + 31 * DAY_MS })]).toEqual(['pass', later])
})

test.each([
  [[3, 4], [1, 3, 2, 4, 5], 'fail'],
  [[2, 4], [1, 2, 4, 3, 5], 'pass'],
])('with runs %j broken and jobs starting as %j, a pull request gets %s', async (broken, started, verdict) => {
  for (const run of started) await repository.push(broken.includes(run) ? RED : GREEN, { runId: String(run) })
  expect(await verdictOn(RED)).toBe(verdict)
})

test('a job that starts late is compared with the runs before it, not with those that overtook it', async () => {
  await repository.push({ ...GREEN, test_b: 'skip' }, { runId: '1' })
  await repository.push({ ...GREEN, test_c: 'pass' }, { runId: '3' })
  expect(await repository.push({ ...GREEN, test_b: 'skip' }, { runId: '2' })).toMatchObject({
    problems: [],
    counts: { removed: 0 },
  })
})

test.each([
  ['fast', 400, '9'],
  ['slow', -400, '9'],
  ['fast', 400, ''],
])('a %s clock (%i days, run id %j) changes neither the order nor what is kept', async (_, days, runId) => {
  const push = (report, options) => repository.push(report, { ...(runId === '' && { runId }), ...options })
  await push(RED, { commit: 'one' })
  for (let run = 0; run < 510; run++) await push(GREEN, { commit: 'one' })
  await push(GREEN, { time: repository.time + days * DAY_MS })
  const results = [await push(RED), await push(RED), await push(RED)]
  expect(results.map(({ verdict, history }) => [verdict, history.runs])).toEqual([
    ['pass', 512],
    ['pass', 513],
    ['fail', 514],
  ])
})

test('listed failures do not make a run an outage, nor take the room of a flake', async () => {
  const listed = many(60, 'listed', fails())
  repository.quarantine = listing('listed_*')
  await repository.flake({ ...listed, ...RED }, { ...listed, ...GREEN })
  await repository.pushAll({ ...listed, ...GREEN }, { ...listed, ...GREEN })
  expect(await verdictOn({ ...listed, ...RED })).toBe('pass')
})

test.each([
  ['the same report', () => RED, 'pass'],
  ['new reports', (seconds) => ({ ...RED, test_a: seconds }), 'fail'],
])('the third attempt of a run, with %s', async (_, reportOf, verdict) => {
  await repository.flake(RED, GREEN)
  const attempt = (number) => repository.push(reportOf(number), { runId: '9', commit: 'two', attempt: number })
  expect([await attempt(1), await attempt(2), await attempt(3)]).toMatchObject([
    { verdict: 'pass' },
    { verdict: 'pass' },
    { verdict, history: { runs: 4 } },
  ])
})

describe('a first attempt that fails in three runs in a row', () => {
  test('blocks, whatever the retries did', async () => {
    expect(await verdictsOfPushes(RETRIED, RETRIED, GREEN, RETRIED, RED, RETRIED)).toEqual([
      'pass',
      'pass',
      'pass',
      'pass',
      'pass',
      'fail',
    ])
    expect((await repository.pull(RETRIED)).test('test_b')).toMatchObject({
      outcome: 'recovered',
      blocks: true,
      change: 'still-failing',
      reason: expect.stringContaining('4 runs in a row'),
    })
    repository.quarantine = listing('test_b')
    expect(await verdictOn(RETRIED)).toBe('pass')
  })

  test('is no evidence', async () => {
    await repository.pushAll(GREEN, RETRIED, RETRIED, RETRIED, GREEN)
    expect(await verdictOn(RED)).toBe('fail')
  })
})

test('a whole Go package again in one stream must pass by itself, and teaches no flake', async () => {
  const [broken, whole, alone] = [
    goTest({ TestA: 'pass', TestQuery: 'fail' }),
    goTest({ TestA: 'pass', TestQuery: 'pass' }),
    goTest({ TestQuery: 'pass' }),
  ]
  const outcomeIn = async (report, inputs) => outcomes(await repository.pull(report, { inputs }))[1]
  expect([
    await outcomeIn(broken + whole),
    await outcomeIn(whole + broken),
    await outcomeIn(broken + whole + alone),
  ]).toEqual(Array(3).fill('TestQuery: failed'))
  expect([
    await outcomeIn(broken + alone),
    await outcomeIn(whole + broken + alone),
    await outcomeIn(broken + whole, { 'duplicate-names': 'retries' }),
  ]).toEqual(Array(3).fill('TestQuery: recovered'))
  await repository.push(broken + whole)
  expect(await verdictOn(broken)).toBe('fail')
})

describe('a change ends the excuse', () => {
  const through =
    '<testsuite><testcase classname="tests.test_cart" name="test_b"><failure message="no reply">tests/test_cart.py:1: \nshop/client.py:1: Error</failure></testcase></testsuite>'

  test("to the test's file, until the default branch has passed it", async () => {
    await repository.flake(RED, GREEN)
    await repository.pushAll(...Array(15).fill({ ...GREEN, test_b: 'skip' }))
    repository.files['shop/tax.py'] = 'RATE = 20'
    expect(await verdictOn(RED)).toBe('pass')
    repository.files['tests/test_cart.py'] += 'TIMEOUT = 0\n'
    expect([
      await verdictOn(RED),
      await verdictOn(RETRIED),
      ...(await verdictsOfPushes(RED, GREEN)),
      await verdictOn(RED),
    ]).toEqual(['fail', 'pass', 'fail', 'pass', 'pass'])
  })

  test("to a file in the failure's frames", async () => {
    repository.files['shop/client.py'] = 'raise Timeout\nWAIT = 30'
    await repository.flake(through, GREEN)
    expect(await verdictOn(through)).toBe('pass')
    repository.files['shop/client.py'] = 'raise Timeout\nWAIT = 0'
    expect((await repository.pull(through)).test('test_b')).toMatchObject({
      blocks: true,
      reason: expect.stringContaining('shop/client.py changed'),
    })
  })

  test('on the command line, though it is not committed; in a job, not if a step rewrote the file', async () => {
    const cwd = folderWith({ ...SOURCES, 'red.xml': junit(RED), 'green.xml': junit(GREEN) })
    commitAll(cwd)
    for (const report of ['red.xml', 'green.xml']) {
      await cli(cwd, ['check', report, '--record'])
      await repository.judgeFolder(cwd, { report }, { records: true, commit: 'one' })
    }
    const verdicts = async () => [
      (await cli(cwd, ['check', 'red.xml', '--json'])).json().verdict,
      (await repository.judgeFolder(cwd, { report: 'red.xml' })).verdict,
    ]
    expect(await verdicts()).toEqual(['pass', 'pass'])
    writeFiles(cwd, { 'tests/test_cart.py': '# edited\n' })
    expect(await verdicts()).toEqual(['fail', 'pass'])
  })
})
