import { seeded } from '../../scripts/random.mjs'
import { encode } from '../../src/history/file.ts'
import { percentile } from '../../src/insights/math.ts'
import { Sample } from '../../src/insights/test-stats.ts'
import { contentOf, historyOf } from '../support/history.ts'
import { many } from '../support/reports.ts'

const kept = ({ runs }) => ({
  runs: runs.length,
  outcomes: runs.filter((run) => run.outcomes).length,
  durations: runs.filter((run) => run.durations).length,
})

test('with two runs a day, runs last a year, outcomes 500 runs and durations 90 days', () => {
  // Ages count from the middle one of the latest eleven runs.
  expect(kept(historyOf(800, 12, () => ({ a: 5 })))).toEqual({ runs: 731 + 5, outcomes: 500, durations: 181 + 5 })
})

test('on a quiet branch the latest 100 runs stay in full, however old', () => {
  expect(kept(historyOf(120, 24 * 7, () => ({ a: 5 })))).toEqual({ runs: 120, outcomes: 120, durations: 100 })
})

test('on a very busy branch an even sample of durations is kept, and percentiles stay within 3%', () => {
  const random = seeded(1)
  const durations = Array.from({ length: 4500 }, (_, run) => (2000 + run / 4) * random.jitter(0.15))
  const history = historyOf(durations.length, 0.25, (run) => ({ a: durations[run] }))
  expect(kept(history).durations).toBe(2000)
  expect(history.runs.slice(-100).every((run) => run.durations)).toBe(true)
  const { p50Ms, p95Ms } = new Sample(history, history.runs).of(0)
  expect(Math.abs(p50Ms / percentile(durations, 0.5) - 1)).toBeLessThan(0.03)
  expect(Math.abs(p95Ms / percentile(durations, 0.95) - 1)).toBeLessThan(0.03)
})

test('tests that no kept run mentions are forgotten, and the others keep their results', () => {
  const history = historyOf(1100, 24, (run) => ({ ...many(5, `run${run}`, 3), steady: ['failed', 1000] }))
  expect(history.tests.size).toBeLessThan(4500)
  expect(contentOf({ ...history, runs: history.runs.slice(-100) })[0]).toMatchObject({
    notes: [{ test: { name: 'steady' } }],
    results: { steady: ['failed', 94], run1000_4: ['passed', 4] },
  })
})

test('a duration costs under half a byte', () => {
  const random = seeded(1)
  const usual = Array.from({ length: 2000 }, () => 4 * random.jitter(2))
  const history = historyOf(100, 1, () =>
    Object.fromEntries(usual.map((ms, index) => [`test_${index}`, ms * random.jitter(0.15)])),
  )
  expect(encode(history).length).toBeLessThan(0.5 * 2000 * 100)
})
