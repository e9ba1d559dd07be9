import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { TOKEN } from '../../scripts/stand-in/job.mjs'
import { inWorkflow } from '../support/action.ts'
import { cli } from '../support/cli.ts'
import { folderWith } from '../support/files.ts'
import { fails, goEvents, goTest, junit, listing, many, SOURCES } from '../support/reports.ts'
import { outcomes } from '../support/repository.ts'
import { callsIn, runner } from '../support/runner.ts'
import { testOnPosix } from '../support/tools.ts'

const PYTEST = ['--report', 'junit.xml', '--rerun-args', '-k {tests}', '--rerun-separator', ' or ']

async function retried(attempts, files = {}, options = PYTEST) {
  const cwd = folderWith({ ...runner(...attempts), ...files })
  if (files['baseline.xml']) await cli(cwd, ['check', 'baseline.xml', '--record'])
  const { json } = await cli(cwd, ['run', '--json', '--retries', '2', ...options, '--', process.execPath, 'runner.cjs'])
  return {
    ...json(),
    selections: callsIn(cwd)
      .slice(1)
      .map((args) => args.at(-1) ?? 'everything'),
  }
}

test('only the tests that still fail are rerun, and then all that passed alone in company', async () => {
  const result = await retried([
    junit({ a: 'pass', b: fails(), c: fails() }),
    junit({ b: 'pass', c: fails() }),
    junit({ c: 'pass' }),
    junit({ a: 'pass', b: 'pass', c: 'pass' }),
  ])
  expect([result.selections, outcomes(result), result.verdict]).toEqual([
    ['b or c', 'c', 'everything'],
    ['a: passed', 'b: recovered', 'c: recovered'],
    'pass',
  ])
})

test('a test that passes only alone blocks, and says so', async () => {
  const whole = junit({ a: 'pass', b: fails() })
  const result = await retried([whole, junit({ b: 'pass' }), whole, whole])
  expect([result.selections, result.verdict]).toEqual([['b', 'everything', 'everything'], 'fail'])
  expect(result.tests[1].reason).toContain('It passes alone')
})

test('a threshold that only the whole run meets does not block, and one that it misses does', async () => {
  const verdictAfter = async (exit) =>
    (
      await retried([
        junit({ a: 'pass', b: fails() }),
        [junit({ b: 'pass' }), 1],
        [junit({ a: 'pass', b: 'pass' }), exit],
      ])
    ).verdict
  expect([await verdictAfter(0), await verdictAfter(1)]).toEqual(['pass', 'fail'])
})

test('by default, a runner that Gate does not drive is not rerun', async () => {
  const cwd = folderWith(runner(junit({ b: fails() }), junit({ b: 'pass' })))
  const { exit } = await cli(cwd, ['run', ...PYTEST, '--', process.execPath, 'runner.cjs'])
  expect([exit, callsIn(cwd)]).toEqual([1, [[]]])
})

test.each([
  ['writes no report', null],
  ['omits the test', junit({ other: 'pass' })],
  ['skips the test', junit({ b: 'skip' })],
  ['passes it but exits with a failure', [junit({ b: 'pass' }), 1]],
  ['passes it in a report that is cut off', junit({ b: 'pass' }).slice(0, -4)],
])('a rerun that %s proves nothing', async (_, rerun) => {
  expect((await retried([junit({ b: fails() }), rerun, rerun])).verdict).toBe('fail')
})

test('a pass of a namesake does not clear a failure', async () => {
  const twins = junit({ b: 'pass' }) + junit({ b: fails() })
  expect((await retried([twins, junit({ b: 'pass' }), junit({ b: 'pass' })])).verdict).toBe('fail')
})

test.each([
  ['more than 50 failures', junit(many(51, 'test', fails()))],
  ['a blocking problem', [junit({ b: fails() }), 137]],
])('a run with %s is not rerun', async (_, first) => {
  expect((await retried([first])).selections).toEqual([])
})

test('what fail-fast keeps from running is run without the test that stops it', async () => {
  const files = { 'baseline.xml': junit({ a: 'pass', b: 'pass' }), '.github/quarantine.yml': listing('a') }
  const result = await retried([junit({ a: fails() }), ...Array(3).fill(junit({ b: fails() }))], files)
  expect([result.selections, result.counts.blocking]).toEqual([['b', 'b', 'b'], 1])
})

test('a recovered flake does not hide a lost suite', async () => {
  const files = {
    'baseline.xml': junit({ a: 'pass' }) + junit({ vat: 'pass' }, 'tests.test_tax'),
    'tests/test_tax.py': '',
  }
  const result = await retried([junit({ a: fails() }), ...Array(3).fill(junit({ a: 'pass' }))], files)
  expect([result.verdict, result.problems[0].kind]).toEqual(['fail', 'lost-suite'])
})

test('a test whose name holds a secret is selected by its real name', async () => {
  const result = await retried(
    [junit({ 'login[swordfish]': fails() }), ...Array(2).fill(junit({ 'login[swordfish]': 'pass' }))],
    {},
    [...PYTEST, '--redact', 'swordfish'],
  )
  expect([result.selections, outcomes(result)]).toEqual([['login[swordfish]', 'everything'], ['login[***]: recovered']])
})

test('gate rerun repeats the failed or the named tests, and fails if they did not run', async () => {
  const cwd = folderWith(runner(goTest({ TestA: 'pass', TestB: 'fail' }), goTest({ TestB: 'pass' }), goTest({})))
  const exits = []
  for (const args of [
    ['run', '--', process.execPath, 'runner.cjs'],
    ['rerun', '--test', 'TestTypo'],
    ['rerun', '--failed'],
    ['rerun'],
    ['rerun', '--test', 'TestA'],
  ]) {
    exits.push((await cli(cwd, args)).exit)
  }
  expect([exits, callsIn(cwd)]).toEqual([
    [1, 2, 0, 0, 1],
    [[], ['-run', '^(TestB)$'], ['-run', '^(TestA)$']],
  ])
})

test('a test that passed is not failed by a rerun that sweeps it along', async () => {
  const result = await retried([
    junit({ pay: fails(), pay_twice: 'pass' }),
    ...Array(2).fill(junit({ pay: 'pass', pay_twice: fails() })),
  ])
  expect([outcomes(result), result.verdict, result.selections]).toEqual([
    ['pay: recovered', 'pay_twice: passed'],
    'pass',
    ['pay', 'everything'],
  ])
})

test('nor does a Go subtest that it sweeps along leave its parent blocking', async () => {
  const cart = (b, c) =>
    goEvents([
      ['start'],
      ['run', 'TestA'],
      ...Object.entries({ b, c }).flatMap(([name, end]) => [
        ['run', `TestA/${name}`],
        [end, `TestA/${name}`],
      ]),
      ['fail', 'TestA'],
      ['output', undefined, 'FAIL\n'],
      ['fail'],
    ])
  const result = await retried([cart('fail', 'pass'), cart('pass', 'fail'), cart('pass', 'fail')], {}, [])
  expect([outcomes(result).slice(1), result.verdict]).toEqual([['TestA/b: recovered', 'TestA/c: passed'], 'pass'])
})

test('in a loop over databases, a rerun must pass on each', async () => {
  const loop = (others, ...ends) => ends.map((TestQuery) => goTest({ ...others, TestQuery })).join('')
  const verdictAfter = async (...ends) =>
    (await retried([loop({ TestA: 'pass' }, 'fail', 'pass'), loop({}, ...ends), loop({}, ...ends)], {}, [])).verdict
  expect([await verdictAfter('fail', 'pass'), await verdictAfter('pass', 'pass')]).toEqual(['fail', 'pass'])
})

test('a Go package that a flake kept from starting is run', async () => {
  const tax = (TestVat) => goTest({ TestVat }, { name: 'example.com/shop/tax' })
  const files = { ...SOURCES, 'tax/tax_test.go': '', 'baseline.xml': goTest({ TestA: 'pass' }) + tax('pass') }
  const result = await retried(
    [goTest({ TestA: 'fail' }), goTest({ TestA: 'pass' }), goTest({ TestA: 'pass' }) + tax('pass')],
    files,
    [],
  )
  expect([result.selections, result.verdict]).toEqual([['^(TestA)$', 'everything'], 'pass'])
  expect(outcomes(result)).toEqual(['TestA: recovered', 'TestVat: passed'])
})

test('gate rerun selects a test by its real name, which stays out of the history folder and the output', async () => {
  const cwd = folderWith(runner(junit({ 'login[swordfish]': fails() }), junit({ 'login[swordfish]': 'pass' })))
  const env = { TMPDIR: folderWith() }
  await cli(cwd, ['run', ...PYTEST, '--redact', 'swordfish', '--', process.execPath, 'runner.cjs'], env)
  const { exit, stdout } = await cli(cwd, ['rerun'], env)
  expect([exit, callsIn(cwd)[1]]).toEqual([0, ['-k', 'login[swordfish]']])
  expect(stdout + readFileSync(join(cwd, '.gate/last-run.json'))).not.toContain('swordfish')
  expect((await cli(cwd, ['rerun'], env)).stderr).toContain('No test of the last run is still failing')
})

describe('in the action', () => {
  test(
    'no shell sees a test name',
    inWorkflow(async (workflow) => {
      const name = 'b[$(touch marker) "; touch marker; \'`touch marker` $& *]'
      Object.assign(workflow.files, runner(junit({ [name]: fails() }), ...Array(2).fill(junit({ [name]: 'pass' }))))
      const { exit, job } = await workflow.pull(undefined, {
        inputs: { run: 'node runner.cjs\n', report: 'junit.xml', retries: 1, 'rerun-args': '--only="{tests}"' },
      })
      expect([exit, callsIn(job.workspace)[1], existsSync(join(job.workspace, 'marker'))]).toEqual([
        0,
        [`--only=${name}`],
        false,
      ])
    }),
  )

  test(
    "the script gets none of Gate's credentials, and its output gives no orders",
    inWorkflow(async (workflow) => {
      const run = 'env > seen; echo "  ::add-mask::x ##[error]y swordfish" >&2; printf "1..1\\nok 1\\n"'
      const step = await workflow.pull(undefined, {
        env: { SHOP_REGION: 'north' },
        inputs: { run, report: '', redact: 'swordfish' },
      })
      const seen = readFileSync(join(step.job.workspace, 'seen'), 'utf8')
      expect([step.exit, step.commands, step.log.includes('y ***')]).toEqual([0, [], true])
      expect([seen.includes('SHOP_REGION=north'), seen.includes(TOKEN), seen.includes('runtime-token')]).toEqual([
        true,
        false,
        false,
      ])
    }),
  )

  testOnPosix(
    'a cancelled job stops the tests and all that they started, and records nothing',
    inWorkflow(async (workflow) => {
      const run = 'trap "" INT; (while true; do echo >> beats; sleep 0.05; done) & sleep 0.2; echo started; wait'
      const onLog = (log, child) => log.includes('started') && !child.killed && child.kill('SIGINT')
      const step = await workflow.push(undefined, { inputs: { run, report: '' }, onLog })
      const beats = () => readFileSync(join(step.job.workspace, 'beats')).length
      const before = beats()
      await sleep(300)
      expect([step.exit, step.result.problems[0].message, beats(), workflow.github.entries]).toEqual([
        1,
        expect.stringContaining('cancelled'),
        before,
        [],
      ])
    }),
  )
})
