import { inWorkflow } from '../support/action.ts'
import { fails } from '../support/reports.ts'

const GREEN = { test_a: 'pass', test_b: 'pass' }
const RED = { ...GREEN, test_b: fails() }
const scenario = (name, body) => test(name, inWorkflow(body))
const artifactCalls = ({ github }) => github.requests.filter(({ operation }) => operation === 'artifact').length

for (const [cache, miss] of [
  ['v1', [204]],
  ['v2', [200, { ok: false }]],
]) {
  scenario(`cache ${cache}: a false miss hides no history`, async (workflow) => {
    for (let run = 0; run < 4; run++) await workflow.push(GREEN, { cache })
    workflow.github.entries.splice(0, 3)
    workflow.github.fault = (operation) => (operation === 'lookup' ? miss : undefined)
    expect((await workflow.push(GREEN, { cache })).result.history).toEqual({ runs: 0, saved: true })
    workflow.github.fault = () => undefined
    expect(await workflow.recordedRuns({ cache })).toBe(4)
  })
}

scenario(
  'an evicted history comes back from its backup, given actions: read, and goes into the cache again',
  async (workflow) => {
    const { github } = workflow
    await workflow.push({ ...GREEN, test_b: fails(undefined, { tag: 'flakyFailure' }) })
    github.entries = []
    expect(await workflow.pull(RED)).toMatchObject({ exit: 1, log: expect.stringContaining('actions: read') })
    github.artifacts.mayRead = true
    expect([
      (await workflow.pull(RED)).exit,
      await workflow.recordedRuns({ matrix: { go: 2 } }),
      await workflow.recordedRuns({ inputs: { backup: 'false' } }),
    ]).toEqual([0, 0, 0])
    await workflow.push(GREEN)
    github.artifacts.mayRead = false
    expect(await workflow.recordedRuns()).toBe(2)
  },
)

scenario('while the backup cannot be had, the history that stands in for it is not settled on', async (workflow) => {
  const { github } = workflow
  await workflow.push(GREEN)
  Object.assign(github, { entries: [], fault: (operation) => (operation === 'artifact' ? [429, {}] : undefined) })
  github.artifacts.mayRead = true
  for (let run = 0; run < 3; run++)
    expect(await workflow.push(GREEN)).toMatchObject({ commands: [], result: { history: { runs: run, saved: true } } })
  github.fault = () => undefined
  expect(await workflow.recordedRuns()).toBe(4)
})

test.each([
  ["a fork's branch called main", { event: 'pull_request', isFork: true }],
  ['a pull request from main', { event: 'pull_request' }],
  ['a tag called main', { ref: 'refs/tags/main' }],
  ['another branch', { ref: 'refs/heads/topic' }],
])('an artifact of %s is never restored', (_, origin) =>
  inWorkflow(async (workflow) => {
    const { github } = workflow
    await workflow.push(GREEN)
    Object.assign(github, { entries: [] }).artifacts.mayRead = true
    expect(await workflow.recordedRuns()).toBe(1)
    github.artifacts.stored[0].runId = workflow.job(origin).env.GITHUB_RUN_ID
    expect(await workflow.recordedRuns()).toBe(0)
  })(),
)

test.each([
  [{ inputs: { backup: 'false' } }],
  [{ env: { ACT: 'true' } }],
  [{ cache: 'v1', env: { GITHUB_SERVER_URL: 'https://git.acme.test' } }],
  [{ inputs: { 'history-dir': 'kept' } }],
])('with %j, no artifact is asked for', (options) =>
  inWorkflow(async (workflow) => {
    expect([(await workflow.push(GREEN, options)).result.history.saved, artifactCalls(workflow)]).toEqual([true, 0])
  })(),
)

scenario('a full quota is tried once a day, in silence', async (workflow) => {
  workflow.github.fault = (operation) => (operation === 'artifact' ? [403, { msg: 'insufficient usage' }] : undefined)
  for (let run = 0; run < 2; run++)
    expect(await workflow.push(GREEN)).toMatchObject({ commands: [], result: { history: { saved: true } } })
  const calls = artifactCalls(workflow)
  await workflow.push(GREEN)
  expect(artifactCalls(workflow)).toBe(calls)
})
