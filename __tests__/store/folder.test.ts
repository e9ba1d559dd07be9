import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, watch, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { withRun } from '../../src/history/record.ts'
import { FolderShelf } from '../../src/store/folder-shelf.ts'
import { ShelfStore } from '../../src/store/shelf-store.ts'
import { CLI, cli } from '../support/cli.ts'
import { folderWith } from '../support/files.ts'
import { newRun, START } from '../support/history.ts'
import { junit, many } from '../support/reports.ts'
import { testOnPosix } from '../support/tools.ts'

const RECORD = ['check', 'report.xml', '--record', '--json']
const project = (tests = 2) => folderWith({ 'report.xml': junit(many(tests, 'test', 'pass')) })
const record = async (cwd) => (await cli(cwd, RECORD)).json()

test('concurrent processes are all recorded, and two files remain', async () => {
  const cwd = project()
  const results = await Promise.all(Array.from({ length: 8 }, () => record(cwd)))
  expect(results.every(({ history }) => history.saved)).toBe(true)
  expect((await record(cwd)).history.runs).toBe(8)
  expect(readdirSync(join(cwd, '.gate'))).toHaveLength(2)
})

test('a writer whose number was tidied away meanwhile is not lost', async () => {
  const folder = folderWith()
  const begin = async (uid) => {
    const store = new ShelfStore(new FolderShelf(folder))
    const { history } = await store.load()
    return () => store.save(withRun(history, newRun(uid, START, { a: 1 })))
  }
  const finishSlow = await begin('slow')
  for (const uid of ['b', 'c', 'd']) await (await begin(uid))()
  await finishSlow()
  expect((await new ShelfStore(new FolderShelf(folder)).load()).history.runs.map(({ uid }) => uid).sort()).toEqual([
    'b',
    'c',
    'd',
    'slow',
  ])
})

test('a writer that is killed as it writes loses no earlier run', async () => {
  const cwd = project(20_000)
  await record(cwd)
  const child = spawn(process.execPath, [CLI, ...RECORD], { cwd, stdio: 'ignore' })
  const watcher = watch(join(cwd, '.gate'), () => child.kill('SIGKILL'))
  await once(child, 'exit')
  watcher.close()
  expect(await record(cwd)).toMatchObject({
    history: { runs: expect.any(Number), saved: true },
    counts: { added: 0 },
    problems: [],
  })
  expect((await record(cwd)).history.runs).toBeGreaterThanOrEqual(2)
})

testOnPosix('a disk with no room gives a warning, and keeps the verdict and the history', async () => {
  const cwd = project(2000)
  await record(cwd)
  const { stdout, status } = spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, CLI, ...RECORD], {
    cwd,
  })
  expect([status, JSON.parse(stdout).problems]).toEqual([
    0,
    [{ kind: 'history', blocks: false, message: expect.stringContaining('could not be recorded') }],
  ])
  expect(readdirSync(join(cwd, '.gate'))).toEqual(['history-1.gate'])
})

test('a damaged latest file costs only its own run', async () => {
  const cwd = project()
  for (let run = 0; run < 3; run++) await record(cwd)
  writeFileSync(join(cwd, '.gate/history-3.gate'), 'damaged')
  expect(await record(cwd)).toMatchObject({
    history: { runs: 2, saved: true },
    problems: [{ message: expect.stringContaining('damaged') }],
  })
  expect(await record(cwd)).toMatchObject({ history: { runs: 3 }, problems: [] })
})

test('a history in a newer format is left alone', async () => {
  const cwd = project()
  await record(cwd)
  const bytes = readFileSync(join(cwd, '.gate/history-1.gate'))
  bytes.writeUInt32LE(99, 8)
  bytes.writeUInt32LE(crc32(bytes.subarray(8)), 4)
  writeFileSync(join(cwd, '.gate/history-1.gate'), bytes)
  expect(await record(cwd)).toMatchObject({
    verdict: 'pass',
    history: { saved: false },
    problems: [{ message: expect.stringContaining('version 99') }],
  })
  expect(readdirSync(join(cwd, '.gate'))).toEqual(['history-1.gate'])
})
