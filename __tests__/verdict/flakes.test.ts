import { commitId } from '../../scripts/stand-in/job.mjs'
import { fails, goTest, listing, many, recovers } from '../support/reports.ts'
import { HOUR_MS, Repository } from '../support/repository.ts'

const TIMEOUT = 'TimeoutError: no reply from 127.0.0.1:40213'
const GREEN = { test_a: 'pass', test_b: 'pass' }
const RED = { ...GREEN, test_b: fails(TIMEOUT) }
let repository
beforeEach(() => {
  repository = new Repository()
})
const decision = async (report = RED, options = {}) => {
  const { blocks, reason } = (await repository.pull(report, options)).tests.find((test) => test.reason)
  return `${blocks ? 'blocks' : 'forgiven'}: ${reason}`
}

describe('evidence', () => {
  test('a failure and a pass on one commit prove a flake, and the reason names the commit', async () => {
    await repository.push(RED, { commit: 'one' })
    await repository.push(GREEN, { commit: 'one' })
    expect(await decision()).toBe(
      `forgiven: Failed this way and passed on the same commit, ${commitId('one').slice(0, 7)}.`,
    )
  })

  test('a recovery proves a flake', async () => {
    await repository.pushAll(GREEN, { ...GREEN, test_b: recovers(TIMEOUT) })
    expect(await decision()).toMatch(/^forgiven: .* on a retry/)
  })

  test('a break and its fix are no flake, even over two runs; a second episode is', async () => {
    await repository.pushAll(GREEN, RED, RED, GREEN)
    expect(await decision()).toMatch(/^blocks: Failed this way only once/)
    await repository.pushAll(RED, GREEN)
    expect(await decision()).toMatch(/^forgiven: .* within two runs/)
  })

  test.each([
    ['an episode of three runs', [RED, RED, RED, GREEN], {}],
    ['an episode that has not ended', [GREEN, RED], {}],
    ['a run with ten failures', [{ ...RED, ...many(9, 'other', fails()) }, GREEN], {}],
    ['a run with a blocking problem', [RED, GREEN], { inputs: { 'test-outcome': '137' } }],
    ['a skip in place of the pass', [RED, { ...GREEN, test_b: 'skip' }], {}],
  ])('%s teaches nothing', async (_, reports, options) => {
    for (const report of reports) await repository.push(report, { commit: 'one', ...options })
    expect(await decision()).toMatch(/^blocks: Not a known flake/)
  })

  test('a cached pass is no second attempt', async () => {
    await repository.flake(goTest({ TestA: 'fail' }), goTest({ TestA: 'pass' }, { cached: true }))
    expect(await decision(goTest({ TestA: 'fail' }))).toMatch(/^blocks/)
  })

  test('a re-run is placed beside the run that it repeats', async () => {
    await repository.push(RED, { runId: '1', commit: 'one' })
    await repository.push({ ...GREEN, test_a: fails() })
    await repository.push(GREEN, { runId: '1', attempt: 2, commit: 'one' })
    const result = await repository.pull({ ...RED, test_a: fails() })
    expect(result.tests).toMatchObject([{ change: 'still-failing' }, { change: 'new-failure', quarantine: 'auto' }])
  })

  test('evidence lasts 500 runs or 30 days, whichever is longer', async () => {
    await repository.flake(RED, GREEN)
    for (let run = 0; run < 500; run++) await repository.push(GREEN)
    expect(await decision()).toMatch(/^forgiven/)
    repository.time += 10 * 24 * HOUR_MS
    expect(await decision()).toMatch(/^blocks/)
  })

  test('jobs that share a history forgive nothing for 20 runs, and their runs are never evidence', async () => {
    await repository.flake({ ...GREEN, test_a: fails() }, GREEN)
    for (const report of [RED, GREEN]) await repository.push(report, { runId: '3', commit: 'one' })
    expect(await decision({ test_a: fails() })).toMatch(/^blocks: .* Give each a name/)
    await repository.pushAll(...Array(20).fill(GREEN))
    expect([await decision({ test_a: fails() }), await decision()]).toEqual([
      expect.stringMatching(/^forgiven/),
      expect.stringMatching(/^blocks/),
    ])
  })
})

describe('a known flake blocks', () => {
  beforeEach(() => repository.flake(RED, GREEN))

  test('when it fails in a new way', async () => {
    expect(await decision({ test_b: fails('KeyError: total') })).toBe(
      'blocks: Known flaky, but it has never failed this way.',
    )
  })

  test('when only one of its failures is known', async () => {
    const both = `<testsuite><testcase classname="tests.test_cart" name="test_b"><failure message="${TIMEOUT}">tests/test_cart.py:9: E</failure><error message="KeyError"/></testcase></testsuite>`
    expect([await decision(both), await decision(both.replace(/<error.*?>/, ''))]).toEqual([
      expect.stringMatching(/^blocks/),
      expect.stringMatching(/^forgiven/),
    ])
  })

  test('no other test that fails alike', async () => {
    expect(await decision({ test_a: fails(TIMEOUT) })).toMatch(/^blocks/)
  })

  test('at the third failure in a row', async () => {
    await repository.push(RED)
    expect(await decision()).toMatch(/^forgiven/)
    await repository.push(RED)
    expect(await decision()).toMatch(/^blocks: .* 3 times in a row/)
  })

  test.each([
    ['never_quarantine:\n  - name: test_*', {}, /never_quarantine/],
    [listing({ name: 'test_b', end_date: '2026-01-01' }), {}, /ended on 2026-01-01/],
    ['', { 'auto-quarantine': 'false' }, /auto-quarantine is off/],
    ['{', {}, /cannot be read/],
  ])('with the list %j and the inputs %j', async (list, inputs, reason) => {
    repository.quarantine = list
    expect(await decision(RED, { inputs })).toMatch(new RegExp(`^blocks: .*${reason.source}`))
  })

  test('when more than ten fail at once', async () => {
    for (const prefix of ['x', 'y']) await repository.push(many(5, prefix, recovers(TIMEOUT)))
    const ten = { ...many(5, 'x', fails(TIMEOUT)), ...many(5, 'y', fails(TIMEOUT)) }
    expect([
      (await repository.pull(ten)).counts.blocking,
      (await repository.pull({ ...ten, ...RED })).counts.blocking,
    ]).toEqual([0, 11])
  })
})

test('a new test that passes only on a retry is flagged', async () => {
  await repository.push(GREEN)
  expect(await repository.pull({ ...GREEN, test_c: recovers(TIMEOUT) })).toMatchObject({
    verdict: 'pass',
    problems: [{ kind: 'flaky-on-arrival' }],
  })
})

test('upkeep names the entries to look at, and ranks the known flakes', async () => {
  await repository.flake({ ...RED, test_c: fails() }, { ...GREEN, test_c: 'pass' })
  await repository.flake(RED, GREEN)
  await repository.pushAll(...Array(30).fill(GREEN))
  repository.quarantine = listing(
    'test_a',
    'test_gone',
    { name: 'test_b', end_date: '2026-06-10' },
    { name: 'test_b', end_date: '2026-01-01' },
    'test_b',
  )
  const { entries, knownFlakes } = (await repository.pull(RED)).plain.advice
  expect(entries.map(({ state }) => state)).toEqual(['stopped-failing', 'unmatched', 'ends-soon', 'ended'])
  expect(knownFlakes).toMatchObject([
    { name: 'test_b', failures: 2, runs: 34 },
    { name: 'test_c', failures: 1 },
  ])
})
