import { readdirSync, readFileSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { TOKEN } from '../../scripts/stand-in/job.mjs'
import { decode } from '../../src/history/file.ts'
import { inWorkflow } from '../support/action.ts'
import { commitAll, folderWith, git, writeFiles } from '../support/files.ts'
import { contentOf } from '../support/history.ts'
import { fails, junit, listing, many } from '../support/reports.ts'

const GREEN = { test_a: 'pass', test_b: 'pass' }
const RED = { ...GREEN, test_b: fails() }
const scenario = (name, body) => test(name, inWorkflow(body))

scenario("a failure is annotated on the pull request's head, once", async (workflow) => {
  const step = await workflow.pull(RED, { matrix: { os: 'linux', go: [1, 2] }, inputs: { name: 'unit' } })
  expect(step).toMatchObject({
    exit: 1,
    outputs: {
      verdict: 'fail',
      total: '2',
      failed: '1',
      blocking: '1',
      'check-url': expect.stringContaining('/runs/1'),
    },
  })
  expect(step.checks).toMatchObject([
    { name: 'Gate / test (linux, 1, 2) / unit', head_sha: step.job.commit, conclusion: 'failure' },
  ])
  expect(step.checks[0].output).toMatchObject({
    title: '1 test failed',
    annotations: [{ path: 'tests/test_cart.py', start_line: 12, annotation_level: 'failure' }],
  })
  expect(step.commands).toEqual(['::error title=Gate::1 test failed.'])
  expect(step.summary).toContain('totals differ')
})

scenario('pushes teach a flake through the cache, and each matrix leg has its own history', async (workflow) => {
  const matrix = { go: '1.2', os: 'linux' }
  await workflow.push(RED, { matrix, commit: 'one' })
  await workflow.push(GREEN, { matrix, commit: 'one', event: 'schedule' })
  const forgiven = await workflow.pull(RED, { matrix: { os: 'linux', go: '1.2' } })
  expect([forgiven.exit, forgiven.checks[0].output.annotations[0].annotation_level]).toEqual([0, 'warning'])
  const other = await workflow.pull(RED, { matrix: { ...matrix, go: '1.23' } })
  expect([other.exit, other.summary]).toEqual([1, expect.stringContaining('There is no history for')])
})

scenario("a history's cache key never changes its spelling", async (workflow) => {
  for (let run = 0; run < 2; run++)
    await workflow.push(GREEN, { matrix: { os: 'linux', go: '1.2' }, inputs: { name: 'unit' } })
  expect(workflow.github.entries.map(({ key }) => key)).toEqual([
    'gate.fresh-ci-yml-test-go-1-2-os-linux-linux-unit-34691b94f7a29c75-000000000001',
    'gate-ci-yml-test-go-1-2-os-linux-linux-unit-34691b94f7a29c75-000000000001',
  ])
  expect(workflow.github.artifacts.stored.map(({ name }) => name)).toEqual([
    'gate-history-ci-yml-test-go-1-2-os-linux-linux-unit-34691b94f7a29c75',
  ])
  expect(JSON.parse(workflow.github.requests[0].raw).version).toBe(
    process.platform === 'win32'
      ? '71dd9fde34bf64ea06731858ad5656e97e144bfc707661b53b0251bf6bf9a3e7'
      : 'd31e8cfb59355d5adc695c2798d129a04af251f6076830dc38660de8203cd7d3',
  )
})

scenario('only push, scheduled and manual runs of the default branch are recorded', async (workflow) => {
  const others = [
    { event: 'pull_request_target' },
    { event: 'workflow_run' },
    { event: 'merge_group' },
    { ref: 'refs/heads/topic' },
    { ref: 'refs/tags/main' },
    { inputs: { 'test-outcome': 'cancelled' } },
  ]
  await Promise.all(others.map((options) => workflow.push(GREEN, options)))
  expect(workflow.github.entries).toEqual([])
  for (const event of ['push', 'schedule', 'workflow_dispatch']) await workflow.push(RED, { event })
  expect(await workflow.recordedRuns()).toBe(3)
})

scenario(
  'a job that checked out another commit is not recorded, and the workspace is left as it was',
  async (workflow) => {
    const [other, same] = [workflow.job(), workflow.job()]
    commitAll(other.workspace)
    expect(await workflow.step(other, GREEN)).toMatchObject({
      log: expect.stringContaining('Not recorded'),
      result: { history: { saved: false } },
    })
    expect(
      (await workflow.step(same, GREEN, { env: { GITHUB_SHA: commitAll(same.workspace) } })).result.history.saved,
    ).toBe(true)
    expect(git(same.workspace, 'status', '--porcelain', '-uall')).toBe('?? out/report')
  },
)

scenario('a second step of a job needs a name to have a history', async (workflow) => {
  const job = workflow.job()
  await workflow.step(job, GREEN)
  expect(await workflow.step(job, GREEN)).toMatchObject({
    commands: [expect.stringMatching(/^::warning.*Give it a name/)],
    result: { history: { saved: false } },
  })
  expect((await workflow.step(job, GREEN, { inputs: { name: 'e2e' } })).result.history).toEqual({
    runs: 0,
    saved: true,
  })
})

scenario('history-key joins histories, and history-dir replaces the cache', async (workflow) => {
  const inputs = { 'history-key': 'unit', 'history-dir': folderWith() }
  await workflow.push(GREEN, { inputs, matrix: { go: 1 } })
  expect([await workflow.recordedRuns({ inputs }), workflow.github.entries]).toEqual([1, []])
})

scenario('a report from before the job is not read', async (workflow) => {
  const job = workflow.job({ event: 'pull_request' })
  writeFiles(job.workspace, { 'out/report': junit(GREEN) })
  utimesSync(join(job.workspace, 'out/report'), 1e9, 1e9)
  expect((await workflow.step(job)).result.problems).toMatchObject([{ kind: 'stale-report', blocks: true }])
  expect((await workflow.step(job, undefined, { inputs: { 'allow-stale': 'true' } })).exit).toBe(0)
})

scenario('report-only keeps the step green, with a neutral check', async (workflow) => {
  expect(await workflow.pull(RED, { inputs: { 'report-only': 'true' } })).toMatchObject({
    exit: 0,
    outputs: { verdict: 'fail' },
    checks: [{ conclusion: 'neutral' }],
  })
})

scenario("without a check, annotations keep within the runner's ten of each level", async (workflow) => {
  workflow.files['.github/quarantine.yml'] = listing('listed_*')
  const step = await workflow.pull(
    { ...many(30, 'listed', fails()), ...many(30, 'red', fails()) },
    { inputs: { check: 'never' } },
  )
  const issued = (level) => step.commands.filter((command) => command.startsWith(`::${level} `)).length
  expect([step.checks, issued('error'), issued('warning')]).toEqual([[], 10, 10])
  expect(step.summary).toContain('41 more have no annotation')
})

test.each([
  ['format', 'junti'],
  ['test-outcome', 'green'],
  ['partial', 'maybe'],
  ['retries', '1'],
  ['rerun-args', '-k'],
  ['matrix', '{'],
  ['working-directory', 'nowhere'],
  ['report', ''],
])('%s: %j is refused by name', (name, value) =>
  inWorkflow(async (workflow) => {
    expect(await workflow.pull(GREEN, { inputs: { [name]: value } })).toMatchObject({
      exit: 1,
      commands: [expect.stringContaining(`::${name} `)],
    })
  })(),
)

scenario(
  'the list can be a URL, which never gets the token; while it is down, nothing is forgiven',
  async (workflow) => {
    workflow.github.files['/list.yml'] = listing('test_b')
    const from = (path) =>
      workflow.pull(RED, { inputs: { quarantine: `${workflow.github.url}${path}?signature=private` } })
    expect((await from('/list.yml')).exit).toBe(0)
    const down = await from('/gone.yml')
    expect([down.exit, down.log]).toEqual([1, expect.stringContaining('/gone.yml (HTTP 404)')])
    expect(JSON.stringify(workflow.github.checks)).not.toContain('private')
    expect(JSON.stringify(workflow.github.requests.filter(({ operation }) => operation === 'file'))).not.toContain(
      TOKEN,
    )
  },
)

scenario('secrets reach no API, cache entry or file, and captured output stays on the runner', async (workflow) => {
  const [fromEnv, fromInput, unknown] = ['correct-horse-battery', 'swordfish-nine', 'Xk9fQ2mVb7LpR4tZw8NcY1hJd6GsA3eU']
  const report = {
    [`login[${fromEnv}]`]: fails(`refused ${fromEnv} ${fromInput} ${TOKEN} ${unknown}`, {
      stdout: `printed ${fromInput}`,
    }),
  }
  const step = await workflow.push(report, {
    env: { DB_PASSWORD: fromEnv },
    inputs: { redact: fromInput, 'sphere-report': 'files/sphere.json', dashboard: 'files/index.html' },
  })
  const archive = gunzipSync(workflow.github.entries[0].data)
  const header = archive.lastIndexOf('gate-history\0')
  const stored = archive
    .subarray(header + 512)
    .subarray(0, Number.parseInt(archive.toString('latin1', header + 124, header + 135), 8))
  const sent = JSON.stringify([step.checks, contentOf(decode(stored).history)])
  const files = readdirSync(join(step.job.workspace, 'files')).map((name) =>
    readFileSync(join(step.job.workspace, 'files', name), 'utf8'),
  )

  expect(files).toHaveLength(2)
  for (const text of [sent, step.log, step.summary, JSON.stringify(step.result), ...files]) {
    expect(text).toContain('refused *** *** ***')
    expect([fromEnv, fromInput, TOKEN].filter((secret) => text.includes(secret))).toEqual([])
  }
  expect([sent.includes(unknown), sent.includes('printed'), step.summary.includes('printed ***')]).toEqual([
    false,
    false,
    true,
  ])
})

scenario('with check: on-failure, a green re-run replaces a red check, and makes no other', async (workflow) => {
  const attempt = async (report, runId, number) =>
    (await workflow.pull(report, { runId, attempt: number, inputs: { check: 'on-failure' } })).checks.map(
      ({ conclusion }) => conclusion,
    )
  expect([
    await attempt(RED, 70, 1),
    await attempt(GREEN, 70, 2),
    await attempt(GREEN, 70, 3),
    await attempt(GREEN, 71, 2),
  ]).toEqual([['failure'], ['success'], [], []])
})

scenario('the dashboard gets what the check does, and captured output only on request', async (workflow) => {
  const [key, unknown] = ['q7Zk2LmX9vB4nR8tY1wC6pD3fH5jS0aG', 'Xk9fQ2mVb7LpR4tZw8NcY1hJd6GsA3eU']
  const report = {
    test_b: fails(`refused ${key.slice(0, 5)}...${key.slice(-5)} ${unknown} with password='p4ss!'`, {
      stdout: 'captured-text',
    }),
  }
  const pageOf = async (inputs) => {
    const { job, checks } = await workflow.pull(report, {
      env: { SHOP_API_KEY: key },
      inputs: { dashboard: 'page.html', ...inputs },
    })
    return [readFileSync(join(job.workspace, 'page.html'), 'utf8'), JSON.stringify(checks)]
  }
  for (const text of await pageOf())
    expect([text.includes("refused ***...*** *** with password='***'"), text.includes('captured-text')]).toEqual([
      true,
      false,
    ])
  expect((await pageOf({ 'dashboard-output': 'true' })).map((text) => text.includes('captured-text'))).toEqual([
    true,
    false,
  ])
})

scenario('a password that is a plain word renames no test, and the history keeps its key', async (workflow) => {
  const env = { POSTGRES_PASSWORD: 'payments' }
  const step = await workflow.push(junit({ 'payments work': fails('refused payments') }, 'shop.payments'), {
    env,
    inputs: { name: 'payments-api' },
  })
  expect(step.result.tests).toMatchObject([{ suite: 'shop.payments', name: 'payments work', message: 'refused ***' }])
  expect(step.log).toContain('"ci.yml / test / Linux / ***-api"')
})
