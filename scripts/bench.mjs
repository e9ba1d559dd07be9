// Times the whole step against a loopback GitHub, and the command line. Contenders take turns; the best of five counts.
// Usage: npm run bench -- [--peers FOLDER] [--against CHECKOUT] [--only REGEX] [--rounds N] [--trials N]
// FOLDER holds checkouts of dorny/test-reporter as dorny/ and mikepenz/action-junit-report as mikepenz/.
// CHECKOUT is another version of Gate, which gets a history and a column of its own.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { benchChance, benchDriving } from './bench/driving.mjs'
import { reportsOf, sourcesOf, WORKLOADS } from './bench/workloads.mjs'
import { GitHub } from './stand-in/github.mjs'
import { Job, writeFiles } from './stand-in/job.mjs'

const options = Object.fromEntries(
  ['peers', 'against', 'only', 'rounds', 'trials'].map((name) => [name, { type: 'string' }]),
)
const { peers, against, only = '', rounds = 5, trials = 100 } = parseArgs({ options }).values
const ROUNDS = Number(rounds)
const GATES = [['gate', '.'], ...(against ? [['other', against]] : [])].map(([name, folder]) => [
  name,
  resolve(folder),
  { report: 'reports/*', name },
])
const RECORDED_RUNS = 10
const DORNY_REPORTERS = {
  junit: 'java-junit',
  go: 'golang-json',
  dart: 'dart-json',
  mocha: 'mocha-json',
  rspec: 'rspec-json',
}
const root = mkdtempSync(join(tmpdir(), 'gate-bench-'))
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`)

function contendersFor({ format }) {
  const dorny = {
    name: 'tests',
    path: 'reports/*',
    reporter: DORNY_REPORTERS[format],
    'max-annotations': 49,
    'use-actions-summary': false,
  }
  return [
    ...GATES,
    peers && dorny.reporter && ['dorny', resolve(peers, 'dorny'), dorny],
    peers &&
      format === 'junit' && [
        'mikepenz',
        resolve(peers, 'mikepenz'),
        { report_paths: 'reports/*', annotations_limit: 50 },
      ],
  ].filter(Boolean)
}

async function benchAction(name, workload) {
  const github = await GitHub.start()
  const workspace = mkdtempSync(join(root, 'workspace-'))
  writeFiles(workspace, sourcesOf(workload))
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
  ])
    execFileSync('git', args, { cwd: workspace })
  const env = {
    PEAK_FILE: join(root, 'peak'),
    NODE_OPTIONS: `--require ${JSON.stringify(resolve('scripts/bench/peak.cjs'))}`,
  }
  const step = (event, reports, folder, inputs) => {
    const job = new Job(github, root, { event, workspace })
    writeFiles(workspace, reports)
    return job.step(folder, inputs, { env })
  }
  for (let run = 1; run <= RECORDED_RUNS; run++)
    for (const [, folder, inputs] of GATES)
      await step('push', reportsOf({ ...workload, failures: 0 }, run), folder, inputs)

  const reports = reportsOf(workload, 0)
  const best = {}
  for (let round = 0; round < ROUNDS; round++) {
    for (const [who, folder, inputs] of contendersFor(workload)) {
      github.checks = []
      const { ms, log, outputs } = await step(workload.event ?? 'pull_request', reports, folder, inputs)
      assert.ok(
        github.checks.length > 0 && (who !== 'gate' || Number(outputs.failed) === workload.failures),
        `${who} did not do its job:\n${log.slice(-2000)}`,
      )
      best[who] = {
        ms: Math.min(ms, best[who]?.ms ?? ms),
        mb: Math.min(readFileSync(env.PEAK_FILE, 'utf8') / 1024, best[who]?.mb ?? 1e9),
      }
    }
  }
  const { gate, other, ...others } = best
  const figures = (who) => (best[who] ? `${Math.round(best[who].ms)} ms, ${Math.round(best[who].mb)} MB` : '')
  const share = (unit) =>
    others.dorny ? (gate[unit] / Math.min(...Object.values(others).map((peer) => peer[unit]))).toFixed(2) : ''
  row(
    name,
    figures('gate'),
    figures('dorny'),
    figures('mikepenz'),
    share('ms'),
    share('mb'),
    ...(other ? [figures('other')] : []),
  )
  github.stop()
  rmSync(workspace, { recursive: true })
}

function benchCommands(tests, runs) {
  const cwd = join(root, `demo-${tests}`)
  execFileSync(process.execPath, ['scripts/demo.mjs', cwd, tests, runs])
  const [latest] = Object.values(reportsOf({ format: 'junit', tests: Math.ceil(tests / 25) * 25, failures: 2 }, 0))
  writeFiles(cwd, { 'report.xml': latest })
  const { commit } = JSON.parse(readFileSync(join(cwd, 'runs.jsonl'), 'utf8').split('\n')[runs / 2])
  const commands = [
    ['check', 'report.xml'],
    ['stats', '--days', '90'],
    ['history', 'test_imports_customers'],
    ['compare', commit],
    ['dashboard', 'page.html'],
  ]
  const times = commands.map((args) => {
    const timeOnce = () => {
      const started = performance.now()
      assert.notEqual(
        spawnSync(process.execPath, [resolve('dist/cli.cjs'), ...args], { cwd, stdio: 'ignore' }).status,
        2,
      )
      return performance.now() - started
    }
    return `${Math.round(Math.min(...Array.from({ length: ROUNDS }, timeOnce)))} ms`
  })
  row(`${tests} tests, ${runs} runs`, ...times, `${(statSync(join(cwd, 'page.html')).size / 2 ** 20).toFixed(1)} MB`)
}

try {
  console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}\n`)
  row('Workload', 'Gate', 'dorny', 'mikepenz', 'Time, share', 'Memory, share', ...(against ? ['Other Gate'] : []))
  row(...Array(against ? 7 : 6).fill('---'))
  for (const [name, workload] of Object.entries(WORKLOADS))
    if (new RegExp(only).test(name)) await benchAction(name, workload)
  if (new RegExp(only).test('commands')) {
    console.log()
    row('History', 'check', 'stats', 'history', 'compare', 'dashboard', 'Its size')
    row(...Array(7).fill('---'))
    benchCommands(400, 100)
    benchCommands(10_000, 600)
  }
  for (const [name, bench, times] of [
    ['driving', benchDriving, ROUNDS],
    ['chance', benchChance, Number(trials)],
  ]) {
    if (!new RegExp(only).test(name)) continue
    console.log()
    await bench(root, times, row)
  }
} finally {
  rmSync(root, { recursive: true, force: true })
}
