// Invents three months of a shop's test runs, replays them through Gate, and writes the dashboard.
// Usage: node scripts/demo.mjs [FOLDER] [TESTS] [RUNS]
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { seeded } from './random.mjs'

const [folder, TESTS, RUNS] = [
  resolve(process.argv[2] ?? 'demo'),
  Number(process.argv[3] ?? 420),
  Number(process.argv[4] ?? 320),
]
const CLI = fileURLToPath(new URL('../dist/cli.cjs', import.meta.url))
const AREAS = 'cart checkout pricing tax inventory search accounts payments shipping coupons reviews reports'.split(' ')
const VERBS = 'rejects accepts updates keeps merges rounds loads lists finds retries'.split(' ')
const THINGS =
  'empty_order expired_token large_basket unknown_sku partial_refund gift_card foreign_currency guest_user duplicate_line stale_price'.split(
    ' ',
  )
const TIMEOUT = () => `TimeoutError: no reply from 127.0.0.1:${40_000 + random.below(9000)} after 30.0s`

const random = seeded(7)
const commitOf = (run) =>
  createHash('sha1')
    .update(`commit ${run - (run % 4 === 3 ? 1 : 0)}`)
    .digest('hex')
const runAt = (share) => Math.round((share * RUNS) / 4) * 4
const between = (run, from, to = 2) => run >= runAt(from) && run < runAt(to)
const isUnlucky = (run, share) => run % 4 === 2 && random.chance(4 * share)

/** Each gives a test's result in a run: its seconds, and its error if it fails. */
const STORIES = {
  'payments.test_captures_after_3ds_challenge': (run) =>
    isUnlucky(run, 0.09) || run === RUNS - 1 ? [30, TIMEOUT()] : [1.9],
  'search.test_reindexes_while_serving': (run) => [4.2, isUnlucky(run, 0.05) && 'AssertionError: assert 99 == 100'],
  'inventory.test_reserves_last_item_once': (run) => [0.31, isUnlucky(run, 0.03) && 'AssertionError: reserved twice'],
  'tax.test_rounds_vat_per_line': (run) => [
    0.04,
    run >= RUNS - 3 && "AssertionError: assert Decimal('19.98') == Decimal('19.99')",
  ],
  'coupons.test_stacks_percent_and_fixed': (run) => [
    0.08,
    run >= runAt(0.8) && run < runAt(0.8) + 4 && "KeyError: 'discount'",
  ],
  'reports.test_exports_yearly_ledger': (run) => [between(run, 0.85) ? 14 : 6],
  'reports.test_exports_refunds': (run) => [between(run, 0.85) ? 5.5 : 2.4],
  'accounts.test_imports_customers': (run) => [between(run, 0.75) ? 9 : 3.5],
  'checkout.test_places_order_end_to_end': (run) => [between(run, 0.7, 0.8) ? 17 : 8],
  'shipping.test_quotes_all_carriers': () => [random.chance(0.12) ? 11 : 2.2],
  'search.test_ranks_full_catalogue': (run) => [2 * 2.2 ** (run / RUNS)],
}

const steady = Array.from({ length: TESTS - Object.keys(STORIES).length }, (_, index) => {
  const seconds = Math.min(5, 0.03 * random.jitter(1.8))
  const name = `${AREAS[index % AREAS.length]}.test_${random.pick(VERBS)}_${random.pick(THINGS)}_${index}`
  const addedAt = index % 12 === 5 ? random.below(RUNS) : 0
  return [name, (run) => (run < addedAt ? undefined : index % 97 === 0 ? [] : [seconds])]
})

function testcase(id, [seconds, error]) {
  const [area, name] = id.split('.')
  const time = seconds === undefined ? 0 : seconds * random.jitter(0.07)
  const failure = `<failure message="${error}">E   ${error}\n\ntests/test_${area}.py:48: Error</failure><system-out>seeded 240 products\nPOST /orders 201</system-out><system-err>warning: pool is at its limit</system-err>`
  return `<testcase classname="tests.test_${area}" name="${name}" time="${time.toFixed(3)}">${error ? failure : seconds === undefined ? '<skipped/>' : ''}</testcase>`
}

function gate(...args) {
  const { status } = spawnSync(process.execPath, [CLI, ...args], {
    cwd: folder,
    stdio: ['ignore', args[0] === 'replay' ? 'ignore' : 'inherit', 'inherit'],
  })
  if (status !== 0 && !(status === 1 && args[0] === 'check')) process.exit(2)
}

for (const old of ['.gate', 'reports']) rmSync(join(folder, old), { recursive: true, force: true })
mkdirSync(join(folder, 'reports'), { recursive: true })
const steps = Array.from({ length: RUNS }, (_, run) => {
  const cases = [...Object.entries(STORIES), ...steady]
    .map(([id, story]) => [id, story(run)])
    .filter(([, result]) => result)
  const hasNoReport = run === RUNS - 6
  if (!hasNoReport)
    writeFileSync(
      join(folder, `reports/${run}.xml`),
      `<testsuite>${cases.map((entry) => testcase(...entry)).join('\n')}</testsuite>`,
    )
  const wallMs = hasNoReport
    ? 9000
    : Math.round((35_000 + cases.reduce((sum, [, [seconds = 0]]) => sum + 500 * seconds, 0)) * random.jitter(0.06))
  const daysAgo =
    88 * (1 - (run + 1) / RUNS) + 0.01 + 0.5 * (1 + Math.sin((run / RUNS) * 79)) * Math.min(1, (RUNS - 1 - run) / 20)
  return {
    report: `reports/${run}.xml`,
    commit: commitOf(run),
    time: new Date(Date.now() - daysAgo * 86_400_000).toISOString(),
    wallMs,
  }
})
const last = steps.pop()
const quarantine = join(folder, 'quarantine.yml')
writeFileSync(join(folder, 'runs.jsonl'), steps.map((step) => JSON.stringify(step)).join('\n'))
writeFileSync(
  quarantine,
  `dismissed_regressions:\n  - { commit: "${commitOf(runAt(0.75)).slice(0, 7)}", reason: The import now loads ten times the rows }\n`,
)

gate('replay', 'runs.jsonl')
gate(
  'check',
  last.report,
  '--record',
  '--commit',
  last.commit,
  '--quarantine',
  quarantine,
  '--dashboard',
  'dashboard.html',
  '--dashboard-output',
)
rmSync(join(folder, 'reports'), { recursive: true })
console.log(
  `\nOpen ${join(folder, 'dashboard.html')}, or try: node dist/cli.cjs stats --history ${join(folder, '.gate')}`,
)
