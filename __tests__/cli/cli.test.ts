import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { commitId } from '../../scripts/stand-in/job.mjs'
import { cli } from '../support/cli.ts'
import { commitAll, folderWith, writeFiles } from '../support/files.ts'
import { fails, junit } from '../support/reports.ts'

const REPORTS = { 'green.xml': junit({ test_a: 'pass' }), 'red.xml': junit({ test_a: fails() }) }

test.each([
  [['check', 'green.xml'], 0],
  [['check', 'red.xml'], 1],
  [['check', 'missing.xml'], 1],
  [['check', '--report-only', 'red.xml'], 0],
  [['check', '--report-only', 'false', 'red.xml'], 1],
  [['check', 'red.xml', '--report-only=maybe'], 2],
  [['check', 'red.xml', '--no-such-option'], 2],
  [['check', 'green.xml', '--test-outcome', '3'], 1],
  [['stats', '--days', '5'], 2],
  [['history', 'test_typo'], 2],
  [['compare', 'abcdef'], 2],
  [['rerun'], 2],
  [['run', '--', 'no-such-program'], 2],
  [['replay', 'red.xml'], 2],
  [[], 2],
  [['check', '--help'], 0],
])('gate %j exits with %i', async (args, exit) => {
  expect((await cli(folderWith(REPORTS), args)).exit).toBe(exit)
})

test('a failure and a pass on one commit are a flake, but not with uncommitted changes between them', async () => {
  const verdictAfter = async (changes, ...flags) => {
    const cwd = folderWith({ ...REPORTS, 'code.py': 'broken' })
    commitAll(cwd)
    await cli(cwd, ['check', 'red.xml', '--record'])
    writeFiles(cwd, changes)
    await cli(cwd, ['check', 'green.xml', '--record'])
    return (await cli(cwd, ['check', 'red.xml', '--json', ...flags])).json().verdict
  }
  expect(
    await Promise.all([
      verdictAfter({}),
      verdictAfter({ 'code.py': 'fixed' }),
      verdictAfter({}, '--no-auto-quarantine'),
    ]),
  ).toEqual(['pass', 'fail', 'fail'])
})

test("--sphere-report writes Sphere Engine's format, which reads back the same", async () => {
  const cwd = folderWith({
    'r.xml': junit({ a: 0.5, b: fails('got 3'), c: fails('no database', { tag: 'error' }), d: 'skip' }, 'Cart'),
  })
  await cli(cwd, ['check', 'r.xml', '--sphere-report', 'out/report.json'])
  expect(JSON.parse(readFileSync(join(cwd, 'out/report.json'), 'utf8'))).toMatchObject([
    { name: 'a', classname: 'Cart', status: 'ok', time: 0.5 },
    { status: 'failure', failure: 'got 3' },
    { status: 'error', error: 'no database' },
  ])
  expect((await cli(cwd, ['check', 'out/report.json', '--json'])).json().counts).toMatchObject({
    passed: 1,
    failed: 2,
    errored: 1,
  })
})

describe('after a replay', () => {
  let cwd
  let replayed
  beforeAll(async () => {
    const reportOf = (run) =>
      junit({ test_sync: run % 6 === 2 ? fails('no reply', { seconds: 30 }) : 0.4, test_import: run < 10 ? 2 : 6 })
    const steps = Array.from({ length: 21 }, (_, run) => ({
      report: `${run}.xml`,
      commit: commitId(run),
      time: new Date(Date.now() - (21 - run) * 3_600_000),
      record: run < 20,
    }))
    cwd = folderWith({
      'runs/all.jsonl': `\ufeff${steps.map((step) => JSON.stringify(step)).join('\r\n')}`,
      ...Object.fromEntries(steps.map(({ report }, run) => [`runs/${report}`, reportOf(run)])),
    })
    replayed = await cli(cwd, ['replay', 'runs/all.jsonl'])
  })

  test('each run was judged by the history so far', () => {
    const verdicts = replayed.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).verdict)
    expect([replayed.exit, ...[2, 8, 14, 20].map((run) => verdicts[run])]).toEqual([0, 'fail', 'fail', 'pass', 'pass'])
  })

  test('gate stats prints tables with no colour codes, and JSON', async () => {
    const { stdout } = await cli(cwd, ['stats'])
    expect(stdout).toMatch(
      /Pass rate +92\.5%[\s\S]*flaky +✓✓✗[\s\S]*open +\w{7} +2\.0\d s +5\.\d\d s +tests\.test_cart\.test_import/,
    )
    expect(stdout).not.toContain('\x1b')
    expect((await cli(cwd, ['stats', '--json'])).json()).toMatchObject({
      overview: { runs: 20, tests: 2 },
      regressions: [{ commit: commitId(10), status: 'open' }],
    })
  })

  test('gate history shows the failures and suspects timeouts', async () => {
    expect((await cli(cwd, ['history', 'tests.test_cart.test_sync'])).stdout).toMatch(
      /failure rate 15%[\s\S]*may be timeouts[\s\S]*no reply/,
    )
  })

  test('gate compare lists what changed', async () => {
    const { stdout } = await cli(cwd, ['compare', commitId(10).slice(0, 8)])
    expect([
      stdout.includes('1 regressed, 1 unchanged'),
      stdout.includes('test_import'),
      stdout.includes('test_sync'),
    ]).toEqual([true, true, false])
  })
})
