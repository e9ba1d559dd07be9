import { seeded } from '../../scripts/random.mjs'
import { commitId } from '../../scripts/stand-in/job.mjs'
import { attentionOf } from '../../src/insights/attention.ts'
import { compareAround } from '../../src/insights/compare.ts'
import { differSignificantly } from '../../src/insights/math.ts'
import { detailOfRun, historyOfTest } from '../../src/insights/results.ts'
import { statsOf } from '../../src/insights/stats.ts'
import { historyOf, newRun } from '../support/history.ts'

const periodOf = (history, days = 30) => ({ days, end: history.runs.at(-1).time })
const names = (tests) => tests.map(({ name }) => name).sort()
const regressions = (history, dismissals = []) =>
  statsOf(history, periodOf(history, 90), dismissals).regressions.map(
    ({ commit, status, tests }) =>
      `${history.runs.findIndex((run) => run.commit === commit)} ${status} ${names(tests)}`,
  )

test('the overview tells broken from flaky, and compares with the period before', () => {
  const history = historyOf(14, 24, (run) => ({
    steady: 100,
    skipped: 'skipped',
    broken: run >= 12 ? 'failed' : 100,
    flaky: run === 9 ? 'failed' : 100,
    retried: run === 9 ? 'recovered' : 100,
    mended: run <= 7 ? 'failed' : 100,
    ...(run < 10 && { deleted: run === 9 ? 'failed' : 100 }),
  }))
  const stats = statsOf(history, periodOf(history, 7), [])
  expect([names(stats.broken), names(stats.flaky)]).toEqual([['broken'], ['flaky', 'retried']])
  expect([stats.overview, stats.previous]).toMatchObject([
    { runs: 7, tests: 7, passRate: 33 / 38 },
    { runs: 7, passRate: 35 / 42 },
  ])
})

test('durations go by percentiles', () => {
  const history = historyOf(60, 24, (run) => ({
    slow: 1000,
    erratic: run % 5 ? 1000 : 8000,
    tiny: run % 5 ? 10 : 500,
    growing: run < 30 ? 100 : 200,
    wobbling: run < 30 ? 1025 : 1030,
  }))
  const stats = statsOf(history, periodOf(history), [])
  expect([stats.slowest[0].name, names(stats.erratic), names(stats.gettingSlower), stats.overview.slowTests]).toEqual([
    'erratic',
    ['erratic'],
    ['growing'],
    3,
  ])
  expect(stats.overview.timeInTestsMs / (1000 + 2400 + 108 + 200 + 1030)).toBeCloseTo(1, 1)
})

test.each([1, 2, 3])(
  'a step is pinned on its commit; drift, spikes, small steps and slow failures are not (seed %i)',
  (seed) => {
    const random = seeded(seed)
    const about = (ms) => ms * random.jitter(0.03)
    const history = historyOf(60, 24, (run) => ({
      step: about(run >= 40 ? 4000 : 2000),
      mended: about(run >= 15 && run < 30 ? 6000 : 2000),
      halfMended: about(run < 20 ? 2000 : run < 35 ? 12_000 : 4000),
      tooNew: about(run >= 56 ? 6000 : 2000),
      underASecond: about(run >= 40 ? 1200 : 400),
      under30Percent: about(run >= 40 ? 23_000 : 20_000),
      steepDrift: about(3000 * 1.05 ** run),
      spike: about(run === 33 ? 20_000 : 2000),
      timesOut: run >= 40 && run % 3 ? ['failed', 30_000] : about(2000),
      ...(run < 45 && { deleted: about(run >= 25 ? 6000 : 2000) }),
    }))
    expect(regressions(history)).toEqual([
      '40 open step',
      '20 open halfMended',
      '25 resolved deleted',
      '15 resolved mended',
    ])
    expect(regressions(history, [{ commit: commitId('40').slice(0, 7) }])).toContain('40 dismissed step')
  },
)

test('noise of 15% raises no regression in 2,000 tests', () => {
  const random = seeded(4)
  expect(
    regressions(
      historyOf(100, 6, () =>
        Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [index, 5000 * random.jitter(0.15)])),
      ),
    ),
  ).toEqual([])
})

test('a new regression is announced by one run only, and a pull request is told what is far slower', () => {
  const upTo = (runs) => historyOf(runs, 6, (run) => ({ step: run >= 10 ? 6000 : 2000 }))
  const { tests } = newRun('now', 0, { step: 6000 })
  expect([14, 15, 16].map((runs) => attentionOf(upTo(runs), tests, true, 0, []).newRegressions.length)).toEqual([
    0, 1, 0,
  ])
  expect([10, 12].map((runs) => names(attentionOf(upTo(runs), tests, false, 0, []).slowerThanUsual))).toEqual([
    ['step'],
    [],
  ])
})

test('a comparison labels each test', () => {
  const random = seeded(1)
  const history = historyOf(40, 6, (run) => {
    const either = (before, after) => (run < 20 ? before : after) * random.jitter(0.02)
    const spread = 1000 * 2 ** (((run * 7) % 20) / 10)
    return {
      regressed: either(2000, 4000),
      slower: either(200, 300),
      faster: either(2000, 1500),
      [run < 20 ? 'removed' : 'new']: 1000,
      'unchanged, not significant': spread * (run < 20 ? 1 : 1.1),
      'unchanged, under 10 ms': run < 20 ? 10 : 15,
      'unchanged, across a stored step': run < 20 ? 1025 : 1030,
    }
  })
  const { tests } = compareAround(history, 20, 20)
  expect(tests).toHaveLength(8)
  expect(tests.map(({ label }) => label)).toEqual(tests.map(({ name }) => name.split(',')[0]))
  expect(
    compareAround(
      historyOf(2, 1, (run) => ({ a: run ? 115 : 100, b: run ? 200 : 100 })),
      1,
      1,
    ).tests,
  ).toMatchObject([{ name: 'b', label: 'slower' }, { label: 'unchanged' }])
})

test('Mann–Whitney: U = 8 of 64 is significant at 5%, U = 16 and identical samples are not', () => {
  const eight = (from) => Array.from({ length: 8 }, (_, index) => from + index)
  expect([
    differSignificantly(eight(0), eight(4)),
    differSignificantly(eight(0), eight(2.5)),
    differSignificantly([5, 5, 5], [5, 5, 5]),
  ]).toEqual([true, false, false])
})

test("a test's history hints at timeouts only if every failure was slow", () => {
  const history = historyOf(20, 6, (run) =>
    run % 6 === 2
      ? { hangs: ['failed', 30_000], wrong: ['failed', run === 2 ? 30_000 : 400] }
      : { hangs: 400, wrong: 400 },
  )
  const [hangs, wrong] = [0, 1].map((id) => historyOfTest(history, periodOf(history), id))
  expect([hangs.mayBeTimeouts, wrong.mayBeTimeouts, hangs.failureRate, hangs.results[2].message]).toEqual([
    true,
    false,
    0.15,
    'failed in 2',
  ])
})

test('a run is compared with the one before', () => {
  const history = historyOf(2, 1, (run) =>
    run ? { breaks: 'failed', mends: 1, comes: 1 } : { breaks: 1, mends: 'failed', goes: 1 },
  )
  expect(detailOfRun(history, 1)).toMatchObject({
    tests: [{ change: 'new-failure' }, { change: 'fixed' }, { change: 'added' }],
    removed: [{ name: 'goes' }],
  })
})
