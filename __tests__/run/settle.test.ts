import * as fc from 'fast-check'
import { emptyRun } from '../../src/model/run.ts'
import { isFailed, testKey, withAttempts } from '../../src/model/test.ts'
import { isWorseThan } from '../../src/run/chance.ts'
import { examine, isCleared } from '../../src/run/examine.ts'
import { Experiment } from '../../src/run/experiment.ts'
import { twinsOf } from '../../src/run/pairing.ts'
import { Budget } from '../../src/run/repeats.ts'
import { runsOf } from '../support/tools.ts'

const group = { name: 'cart', isGoPackage: false, file: undefined, report: '', cached: false }

function result(name, outcome, { suite = 'cart', message = 'timed out' } = {}) {
  const base = { group, suite, name, durationMs: 1 }
  if (outcome !== 'failed') return { ...base, outcome }
  const failures = [{ message, trace: '', crash: false }]
  return withAttempts(base, [{ kind: 'failed', trial: 0, failures, errored: false, stdout: '', stderr: '' }])
}

/** Runs a suite in which `fails(name, scope)` decides each attempt. With `failFast`, its first run stops at a failure. */
async function cleared(names, fails, { listed = [], failFast = false } = {}) {
  const tried = (name, scope) => result(name, fails(name, scope) ? 'failed' : 'passed')
  const observed = (tests, unfinished) => ({ run: { ...emptyRun('unknown'), tests }, unfinished })
  const lab = {
    isDriven: true,
    keyOf: testKey,
    familyOf: () => undefined,
    async run({ scope, tests, without, unfinished }) {
      const isIn = (some) => (name) => some.some((test) => test.name === name)
      const chosen = scope === 'alone' ? names.filter(isIn(tests)) : names.filter((name) => !isIn(without)(name))
      return observed(
        chosen.map((name) => tried(name, scope)),
        scope === 'rest' ? [] : unfinished,
      )
    },
  }
  const kindOf = (test) => {
    if (listed.includes(test.name)) return 'listed'
    return isFailed(test) || test.finding ? 'blocks' : 'recovered'
  }
  const counsel = {
    records: false,
    decide: (tests) =>
      new Map(tests.filter((test) => 'attempts' in test).map((test) => [test, { kind: kindOf(test) }])),
    pastOf: () => ({ runs: 100, failures: 0 }),
  }
  const first = []
  for (const name of names)
    first.push(failFast && first.some(isFailed) ? result(name, 'not-run') : tried(name, 'company'))
  const experiment = new Experiment(observed(first, first.at(-1).outcome === 'not-run' ? ['*'] : []), lab)
  await examine(experiment, { retries: 'auto', repeatNew: 0 }, counsel, new Budget())
  return isCleared(experiment, counsel)
}

test('over every way that chance can go, few rare flakes block and most frequent ones do', async () => {
  const LATER_ATTEMPTS = 12
  const blocked = { 0.05: 0, 0.3: 0 }
  for (let bits = 0; bits < 2 ** LATER_ATTEMPTS; bits++) {
    const marks = [...bits.toString(2).padStart(LATER_ATTEMPTS, '0')].map(Number)
    const failures = marks.filter(Boolean).length
    const attempts = [1, ...marks].values()
    if (await cleared(['total'], () => attempts.next().value)) continue
    for (const rate of [0.05, 0.3]) blocked[rate] += rate ** failures * (1 - rate) ** (LATER_ATTEMPTS - failures)
  }
  expect(blocked).toEqual({ 0.05: expect.closeTo(0.139, 3), 0.3: expect.closeTo(0.866, 3) })
})

test('a run is cleared exactly when no test that is off the list always fails in its company', async () => {
  const kinds = fc.array(fc.constantFrom('steady', 'flaky', 'listed', 'broken', 'victim'), {
    minLength: 1,
    maxLength: 6,
  })
  const holds = async (drawn, failFast) => {
    const names = drawn.map((kind, place) => `${kind} ${place}`)
    const seen = new Set()
    const fails = (name, scope) => {
      const isFirst = !seen.has(name) && seen.add(name)
      return /listed|broken/.test(name) || (/victim/.test(name) && scope !== 'alone') || (/flaky/.test(name) && isFirst)
    }
    const listed = names.filter((name) => /listed/.test(name))
    expect(await cleared(names, fails, { listed, failFast })).toBe(!names.some((name) => /broken|victim/.test(name)))
  }
  await fc.assert(fc.asyncProperty(kinds, fc.boolean(), holds), runsOf(300))
})

test('a test is worse than its past only with enough runs behind it', () => {
  expect([
    isWorseThan({ runs: 100, failures: 0 }, 2, 3),
    isWorseThan({ runs: 100, failures: 0 }, 1, 1),
    isWorseThan({ runs: 100, failures: 20 }, 4, 10),
    isWorseThan({ runs: 0, failures: 0 }, 10, 10),
  ]).toEqual([true, false, false, false])
})

describe("a test's entry in the user's report", () => {
  const pairs = (driven, reported) => [...twinsOf(driven, reported)].map(([test, twin]) => [test.name, twin.name])

  test('is found however the titles are joined, or by its failure', () => {
    const driven = [
      result('cart adds', 'passed'),
      result('cart totals', 'failed'),
      result('x', 'failed', { message: 'no tax' }),
    ]
    const reported = [
      result('cart › adds', 'passed', { suite: '' }),
      result('totals', 'failed', { suite: 'all' }),
      result('7', 'failed', { message: 'Error: no tax' }),
    ]
    expect(pairs(driven, reported)).toEqual([
      ['cart adds', 'cart › adds'],
      ['cart totals', 'totals'],
      ['x', '7'],
    ])
  })

  test("is never another runner's failure, nor one of two that fit", () => {
    const flake = result('totals', 'failed')
    expect(pairs([flake], [result('signs in', 'failed', { message: 'denied' })])).toEqual([])
    expect(
      pairs(
        [flake],
        ['a', 'b'].map((suite) => result('totals', 'failed', { suite })),
      ),
    ).toEqual([])
  })
})
