import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { inWorkflow } from '../support/action.ts'
import { folderWith, ROOT } from '../support/files.ts'
import { fails } from '../support/reports.ts'

const GREEN = { test_a: 'pass', test_b: 'pass' }
const RED = { ...GREEN, test_b: fails() }
const FORBIDDEN = [403, { message: 'Resource not accessible by integration' }]

/** These mostly wait for deadlines, so they run side by side. */
const scenario = (name, body) => test.concurrent(name, inWorkflow(body))
const failing = (wanted, answer, times = Number.POSITIVE_INFINITY) => {
  let left = times
  return (operation) => (operation === wanted && left-- > 0 ? answer : undefined)
}
const warnings = ({ commands }) => commands.filter((command) => command.startsWith('::warning'))
const annotationsOf = ({ checks, commands }) => ({
  inCheck: checks.flatMap(({ output }) => output.annotations).length,
  asCommands: commands.filter((command) => command.includes('file=')).length,
})

scenario('with every service hanging, the step still ends with its verdict', async (workflow) => {
  workflow.github.fault = () => 'hang'
  const step = await workflow.push(RED, { inputs: { quarantine: `${workflow.github.url}/list.yml` } })
  expect([step.exit, annotationsOf(step), step.result.history.saved]).toEqual([1, { inCheck: 0, asCommands: 1 }, false])
})

for (const [what, answer, times, inCheck, remark] of [
  ["a fork's 403", FORBIDDEN, 9, 0, 'Add "checks: write"'],
  ['a long rate limit', [403, {}, { 'retry-after': '60' }], 9, 0, 'rate limit'],
  ['a short rate limit', [429, {}, { 'retry-after': '1' }], 1, 1, ''],
  ['one 502', [502, 'Bad gateway'], 1, 1, ''],
  ['a lasting 500', [500, { message: 'Server Error' }], 9, 0, 'Server Error'],
  ['a 422', [422, { message: 'Validation Failed' }], 1, 0, ''],
]) {
  scenario(`after ${what} from the Checks API, the run is judged, annotated once and recorded`, async (workflow) => {
    workflow.github.fault = failing('check', answer, times)
    const step = await workflow.push(RED)
    expect([step.exit, annotationsOf(step), step.result.history.saved]).toEqual([
      1,
      { inCheck, asCommands: 1 - inCheck },
      true,
    ])
    expect(step.log).toContain(remark)
  })
}

for (const cache of ['v1', 'v2']) {
  for (const [operation, answer] of [
    ['lookup', [429, {}]],
    ['lookup', [500, {}]],
    ['download', [403]],
    ['reserve', [429, {}]],
    ['upload', [403]],
    ['finalize', [400, {}]],
  ]) {
    scenario(
      `cache ${cache}: ${answer[0]} on ${operation} is a warning, and the history survives`,
      async (workflow) => {
        for (let run = 0; run < 2; run++) await workflow.push(GREEN, { cache })
        // With the first entry evicted, a run that took the outage for a miss would meet no conflict.
        workflow.github.entries.shift()
        workflow.github.fault = failing(operation, answer)
        const step = await workflow.push(GREEN, { cache })
        expect([step.exit, step.result.history.saved, warnings(step).length]).toEqual([0, false, 1])
        workflow.github.fault = () => undefined
        expect((await workflow.push(GREEN, { cache })).result.history).toEqual({ runs: 2, saved: true })
      },
    )
  }

  scenario(`cache ${cache}: overlapping runs are all recorded, and the library stays silent`, async (workflow) => {
    const steps = await Promise.all(
      Array.from({ length: 4 }, () => workflow.push(GREEN, { cache, env: { RUNNER_DEBUG: '1' } })),
    )
    expect([steps.flatMap(({ commands }) => commands), await workflow.recordedRuns({ cache })]).toEqual([[], 4])
    expect(steps.map(({ log }) => log).join()).not.toMatch(/cache (hit|size|saved|restored)|artifact|upload|tar /i)
  })

  for (const [what, data] of [
    ['damaged', Buffer.from('not an archive')],
    ['vanished', undefined],
  ]) {
    scenario(`cache ${cache}: a ${what} entry costs only its own run`, async (workflow) => {
      for (let run = 0; run < 2; run++) await workflow.push(GREEN, { cache })
      workflow.github.entries[1].data = data
      expect(warnings(await workflow.push(GREEN, { cache }))).toEqual([expect.stringContaining('damaged')])
      expect(await workflow.recordedRuns({ cache })).toBe(2)
    })
  }
}

scenario('a cache that may not be written, or not read, is quiet and left alone', async (workflow) => {
  await workflow.push(GREEN)
  const steps = await Promise.all(
    ['read', 'none', 'write-only'].map((mode) => workflow.push(GREEN, { env: { ACTIONS_CACHE_MODE: mode } })),
  )
  workflow.github.fault = failing('reserve', [200, { ok: false, message: 'cache write denied: read-only token' }])
  steps.push(await workflow.push(GREEN))
  expect(steps.map(({ result, commands }) => [result.history.runs, result.history.saved, ...commands])).toEqual([
    [1, false],
    [0, false],
    [0, false],
    [1, false],
  ])
  expect(workflow.github.entries).toHaveLength(1)
})

scenario('a runner with no cache service is told of history-dir', async (workflow) => {
  expect(await workflow.push(GREEN, { cache: 'none' })).toMatchObject({
    exit: 0,
    commands: [expect.stringContaining('history-dir')],
  })
})

scenario("the check and the cache's lookup go through the runner's proxy", async (workflow) => {
  const tunnelled = []
  const proxy = createServer().on('connect', (request, socket) => {
    tunnelled.push(request.url)
    const upstream = connect(workflow.github.server.address().port, '127.0.0.1', () =>
      socket.write('HTTP/1.1 200 OK\r\n\r\n'),
    )
    for (const [from, to] of [
      [socket, upstream],
      [upstream, socket],
    ])
      from.on('error', () => to.destroy()).pipe(to)
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  // The toolkit never proxies a loopback address, so the services get names that only this proxy knows.
  const env = {
    http_proxy: `http://127.0.0.1:${proxy.address().port}`,
    GITHUB_API_URL: 'http://api.gate.test',
    ACTIONS_RESULTS_URL: 'http://cache.gate.test',
  }
  const step = await workflow.pull(GREEN, { env }).finally(() => proxy.close())
  expect([step.checks.length, step.commands, new Set(tunnelled)]).toEqual([
    1,
    [],
    new Set(['api.gate.test:80', 'cache.gate.test:80']),
  ])
})

scenario('cache calls that are made at once each get their own bytes', async (workflow) => {
  const worker = new Worker(join(ROOT, 'dist/services.cjs'), { env: workflow.job().env })
  const waiting = []
  worker.on('message', ({ id, result, error }) => waiting[id](result ?? error))
  const call = (name, ...args) =>
    new Promise((resolve) =>
      worker.postMessage({ id: waiting.push(resolve) - 1, name, args: [...args, Date.now() + 20_000] }),
    )
  const keys = ['alder', 'birch', 'cedar']
  const saved = await Promise.all(keys.map((key) => call('save', key, Buffer.from(key))))
  const restored = await Promise.all(keys.map((key) => call('restore', [key])))
  await worker.terminate()
  expect([saved, restored.map(({ bytes }) => Buffer.from(bytes).toString())]).toEqual([Array(3).fill('saved'), keys])
})

scenario('the history is saved and restored with no tar program, and a space in RUNNER_TEMP', async (workflow) => {
  const options = () => ({ env: { PATH: folderWith(), RUNNER_TEMP: join(folderWith({ 'a b/file': '' }), 'a b') } })
  await workflow.push(GREEN, options())
  expect(await workflow.push(GREEN, options())).toMatchObject({
    commands: [],
    result: { history: { runs: 1, saved: true } },
  })
})
