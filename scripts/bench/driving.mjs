// What driving costs, and how often chance misleads it, on the real runners that .ci/run installs.
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, symlinkSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { delimiter, join, resolve } from 'node:path'
import { GitHub } from '../stand-in/github.mjs'
import { Job, writeFiles } from '../stand-in/job.mjs'
import { RUNNERS, TOOLS } from './suites.mjs'

const CLI = resolve('dist/cli.cjs')
const TEST_MS = 10
const MOST_ATTEMPTS = 13

function project(root, { files, command }, count, ms) {
  const cwd = mkdtempSync(join(root, 'suite-'))
  writeFiles(cwd, { '.gitignore': 'node_modules\n', ...files(count, ms) })
  symlinkSync(`${TOOLS}-npm/node_modules`, join(cwd, 'node_modules'))
  for (const args of ['init -q', 'add -A']) execFileSync('git', args.split(' '), { cwd })
  const envFor = (marks) => ({
    PATH: [join(TOOLS, 'bin'), process.env.PATH].join(delimiter),
    HOME: process.env.HOME,
    CI: 'true',
    CGO_ENABLED: '0',
    TALLY: join(mkdtempSync(join(root, 'tally-')), 'attempts'),
    FAILS: marks,
  })
  async function run([program, ...args], marks = '') {
    const started = performance.now()
    const [exit] = await once(spawn(program, args, { cwd, env: envFor(marks), stdio: 'ignore' }), 'close')
    return { exit, ms: performance.now() - started }
  }
  const argv = command.split(' ')
  const gate = (marks, ...flags) => run([process.execPath, CLI, 'run', ...flags, '--', ...argv], marks)
  return { cwd, envFor, run, gate, bare: () => run(argv) }
}

/** The contenders take turns, and each must pass. */
async function bestOf(rounds, contenders) {
  const best = contenders.map(() => Number.POSITIVE_INFINITY)
  for (let round = 0; round < rounds; round++) {
    for (const [place, contender] of contenders.entries()) {
      const { exit, ms } = await contender()
      assert.equal(exit, 0, String(contender))
      best[place] = Math.min(best[place], ms)
    }
  }
  return best
}

const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`
const added = (ms, base) => `${ms < base ? '' : '+'}${seconds(ms - base)}, ${((100 * (ms - base)) / base).toFixed(1)}%`

export async function benchDriving(root, rounds, row) {
  const github = await GitHub.start()
  row('Runner', 'One file', 'Command adds', 'Action adds', '200 files', 'Command adds', 'A known flake adds')
  row(...Array(7).fill('---'))
  for (const [name, runner] of Object.entries(RUNNERS)) {
    const [small, large] = [project(root, runner, 1, TEST_MS), project(root, runner, 200, TEST_MS)]
    const step = () =>
      new Job(github, root, { event: 'pull_request', workspace: small.cwd }).step(
        resolve('.'),
        { run: runner.command },
        { env: small.envFor('') },
      )
    const [alone, command, action] = await bestOf(3 * rounds, [small.bare, () => small.gate(''), step])
    assert.equal((await large.gate('F', '--record')).exit, 0)
    const [whole, green, flaky] = await bestOf(rounds, [large.bare, () => large.gate(''), () => large.gate('F')])
    row(
      name,
      seconds(alone),
      `+${seconds(command - alone)}`,
      `+${seconds(action - alone)}`,
      seconds(whole),
      added(green, whole),
      added(flaky, green),
    )
  }
  github.stop()
}

/** A Lehmer generator: the same seed gives the same trials. */
function chance(seed) {
  let state = seed
  return () => {
    state = (state * 48_271) % 2_147_483_647
    return state / 2_147_483_647
  }
}

/** A project whose default branch has passed 100 times. */
async function longClean(root, runner, report) {
  const clean = project(root, runner, 1, 0)
  await clean.run(['sh', '-c', `${runner.command} ${report}`])
  const line = (_, run) => JSON.stringify({ report: 'clean.out', commit: String(run).padStart(40, 'a') })
  writeFiles(clean.cwd, { 'runs.jsonl': Array.from({ length: 100 }, line).join('\n') })
  assert.equal((await clean.run([process.execPath, CLI, 'replay', 'runs.jsonl'])).exit, 0)
  return clean
}

export async function benchChance(root, trials, row) {
  const random = chance(20_270_106)
  const marksAt = (rate) => () =>
    `F${Array.from({ length: MOST_ATTEMPTS - 1 }, () => (random() < rate ? 'F' : '.')).join('')}`
  const kinds = [
    ['Fails 1 in 20', trials, marksAt(0.05)],
    ['Fails 3 in 10', trials, marksAt(0.3)],
    ['Always fails', 5, () => 'F'.repeat(MOST_ATTEMPTS)],
    ['Always fails in company', 5, () => 'V'.repeat(MOST_ATTEMPTS)],
  ]
  row('Blocked, of the runs in which it fails', ...kinds.map(([name]) => name))
  row(...Array(kinds.length + 1).fill('---'))
  for (const [name, report] of Object.entries({ pytest: '--junitxml clean.out', 'go test': '-json > clean.out' })) {
    const { gate } = await longClean(root, RUNNERS[name], report)
    const cells = []
    for (const [, count, marks] of kinds) {
      const queue = Array.from({ length: count }, marks).values()
      const exits = []
      const work = async () => {
        for (const next of queue) exits.push((await gate(next)).exit)
      }
      await Promise.all(Array.from({ length: availableParallelism() }, work))
      assert.ok(exits.every((exit) => exit <= 1))
      cells.push(`${exits.filter(Boolean).length} of ${count}`)
    }
    row(name, ...cells)
  }
}
