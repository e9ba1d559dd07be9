// The action under a real workflow runner, with real Go and act's own cache server. Needs act, go and git on PATH.
import assert from 'node:assert/strict'
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { GitHub } from './stand-in/github.mjs'
import { writeFiles } from './stand-in/job.mjs'

// act looks for the machine's outward address as it starts, so where it can, this runs with loopback only.
const ISOLATE = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh']
if (!process.env.GATE_E2E_ISOLATED && spawnSync('unshare', [...ISOLATE, 'true']).status === 0) {
  const env = { ...process.env, GATE_E2E_ISOLATED: '1' }
  process.exit(spawnSync('unshare', [...ISOLATE, ...process.argv], { env, stdio: 'inherit' }).status ?? 1)
}

const WORKFLOW = `on: [push, pull_request, schedule]
permissions: { contents: read, checks: write }
jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix: { leg: [a, b] }
    steps:
      - uses: actions/checkout@v5
      - id: tests
        run: go test -count=1 -json ./... > go-test.json
        env: { LEG: "\${{ matrix.leg }}" }
        continue-on-error: true
      - uses: ./.github/gate
        with:
          report: go-test.json
          test-outcome: \${{ steps.tests.outcome }}
`

const root = mkdtempSync(join(tmpdir(), 'gate-e2e-'))
const repo = join(root, 'repo')
const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com', ...args], { cwd: repo })
const github = await GitHub.start()
let runId = 0

function commit(files = {}) {
  writeFiles(repo, files)
  git('add', '-A')
  git('commit', '-q', '--allow-empty', '-m', `change ${runId}`)
}

/** Runs the workflow, and gives each leg's step result, outputs, log and check. */
async function run(event, plant) {
  const sha = String(git('rev-parse', 'HEAD')).trim()
  const details =
    event === 'pull_request'
      ? { number: 7, pull_request: { head: { sha, ref: 'topic' }, base: { ref: 'main' } } }
      : { ref: 'refs/heads/main' }
  writeFiles(root, { 'event.json': JSON.stringify({ ...details, repository: { default_branch: 'main' } }) })
  const variables = {
    GITHUB_API_URL: github.url,
    GITHUB_RUN_ID: ++runId,
    PLANT: plant,
    GOCACHE: join(root, 'go-cache'),
    CGO_ENABLED: 0,
    GOTOOLCHAIN: 'local',
  }
  const args = [
    ...[
      event,
      '--json',
      '-e',
      '../event.json',
      '-P',
      'ubuntu-latest=-self-hosted',
      '--action-offline-mode',
      '--container-daemon-socket',
      '-',
    ],
    ...[
      '--cache-server-addr',
      '127.0.0.1',
      '--cache-server-path',
      join(root, 'cache'),
      '--artifact-server-addr',
      '127.0.0.1',
      '-s',
      'GITHUB_TOKEN=stand-in-token',
    ],
    ...Object.entries(variables).flatMap(([name, value]) => ['--env', `${name}=${value}`]),
  ]
  github.checks = []
  // act dates its cache entries in whole seconds, and could not tell which is the latest.
  await sleep(1000)
  const act = spawn('act', args, {
    cwd: repo,
    env: { PATH: process.env.PATH, HOME: root, ACT_DISABLE_VERSION_CHECK: '1' },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const [stdout, stderr] = await Promise.all([text(act.stdout), text(act.stderr), once(act, 'close')])
  const records = stdout
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line))
  return ['a', 'b'].map((leg) => {
    const own = records.filter(({ matrix }) => matrix?.leg === leg)
    const outputs = Object.fromEntries(
      own.filter(({ command }) => command === 'set-output').map(({ name, arg }) => [name, arg]),
    )
    assert.ok(outputs.verdict, `Leg ${leg} gave no verdict:\n${stdout}\n${stderr}`)
    const check = github.checks.find(({ name }) => name === `Gate / test (${leg})`)
    return {
      ...outputs,
      ending: own.findLast(({ step, stepResult }) => stepResult && step.includes('gate'))?.stepResult,
      log: own.map(({ msg }) => msg).join('\n'),
      check,
    }
  })
}

async function step(title, event, plant, endings, check = () => {}) {
  const legs = await run(event, plant)
  assert.deepEqual(
    legs.map(({ ending }) => ending),
    endings,
    `${title}\n${legs.map(({ log }) => log).join('\n')}`,
  )
  check(...legs)
  console.log(`ok - ${title}`)
}

try {
  cpSync('testdata/projects/till', repo, { recursive: true })
  for (const path of ['action.yml', 'dist']) cpSync(path, join(repo, '.github/gate', path), { recursive: true })
  git('init', '-q', '-b', 'main')
  git('remote', 'add', 'origin', 'https://github.com/acme/shop')
  commit({ '.github/workflows/ci.yml': WORKFLOW })

  await step('a green push passes', 'push', '', ['success', 'success'], (a) => assert.equal(a.passed, '5'))
  commit()
  await step('a flake that nobody knows blocks its leg', 'push', 'flake@a', ['failure', 'success'])
  await step('the same commit passes when it is pushed again', 'push', '', ['success', 'success'])
  await step(
    'a pull request with that flake passes, but not on the other leg',
    'pull_request',
    'flake',
    ['success', 'failure'],
    (a) => {
      assert.match(a.check.output.annotations[0].message, /passed on the same commit/)
    },
  )
  await step('a real break blocks, on its line', 'pull_request', 'break flake@a', ['failure', 'failure'], (a) => {
    const { path, start_line, annotation_level } = a.check.output.annotations[0]
    assert.deepEqual(
      [path, start_line, annotation_level, a.blocking, a.quarantined],
      ['till_test.go', 18, 'failure', '1', '1'],
    )
  })
  commit({ '.github/quarantine.yml': 'quarantine_tests:\n  - name: TestDrawer\n' })
  await step(
    'a quarantined crash passes, and names the tests that it skipped',
    'pull_request',
    'crash@b',
    ['success', 'success'],
    (a, b) => {
      assert.deepEqual([a['not-run'], b['not-run'], b.crashed], ['0', '2', '1'])
      assert.match(b.log, /2 tests did not run.*TestReceipt.*TestRefund/)
    },
  )
} finally {
  github.stop()
  rmSync(root, { recursive: true, force: true })
}
