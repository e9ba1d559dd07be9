import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { readResult } from '../../src/model/result-reader.ts'
import { checkOf } from '../../src/publish/check.ts'
import { resultJson } from '../../src/render/result-json.ts'
import { testdata } from '../support/files.ts'
import { fails, listing, recovers } from '../support/reports.ts'
import { judged, Repository } from '../support/repository.ts'

const published = (results) => ({ ...checkOf(results, false), file: JSON.parse([...resultJson(results)].join('')) })

function expectPlain(result) {
  const read = readResult(JSON.stringify(result))
  expect(read).toEqual(result)
  expect(JSON.stringify(structuredClone(result))).toBe(JSON.stringify(result))
  expect(published([read])).toEqual(published([result]))
}

test('the result of every recorded report survives JSON, and publishes the same afterwards', async () => {
  const names = readdirSync(testdata('cases')).filter((name) => existsSync(testdata('cases', name, 'workspace')))
  expect(names.length).toBeGreaterThan(100)
  for (const name of names) {
    const { report } = JSON.parse(readFileSync(testdata('cases', name, 'case.json'), 'utf8'))
    expectPlain((await new Repository().judgeFolder(testdata('cases', name, 'workspace'), { report })).plain)
  }
})

test('so does one with history behind it, whose decisions carry their facts', async () => {
  const repository = new Repository()
  const green = {
    flake: 'pass',
    other: 'pass',
    listed: 'pass',
    ended: 'pass',
    skips: 'pass',
    old: fails(),
    goes: 'pass',
  }
  await repository.flake({ ...green, flake: fails(), other: fails() }, green)
  repository.quarantine = listing('listed', { name: 'ended', end_date: '2026-01-01' })
  const { plain } = await repository.pull({
    flake: fails(),
    other: fails('KeyError'),
    listed: fails(),
    ended: fails(),
    skips: 'skip',
    old: fails(),
    retried: recovers(),
  })
  expect(plain.judged.map(({ decision }) => decision)).toMatchObject([
    { kind: 'flake', proof: [{ kind: 'passed-after' }] },
    { kind: 'blocks', because: { kind: 'another-way', isKnownFlaky: true } },
    { kind: 'listed', entry: { name: 'listed', line: 1 } },
    { kind: 'blocks', because: { kind: 'entry-ended', entry: { end: '2026-01-01' } } },
    { kind: 'blocks', because: { kind: 'never-flaked' } },
    { kind: 'recovered' },
  ])
  expectPlain(plain)
})

test("a result never holds a name's secret", async () => {
  expect(
    JSON.stringify((await judged({ 'a[swordfish]': 'pass', 'b[swordfish]': fails() }, { redact: 'swordfish' })).plain),
  ).not.toContain('swordfish')
})

test.each([
  [(text) => text.slice(0, -1), /the result: Invalid JSON/],
  [(text) => text.replace('"version":1', '"version":2'), /version: is from another version of Gate/],
  [(text) => text.replace('"no-history"', '"none"'), /judged\.0\.decision\.because\.kind/],
  [(text) => text.replace('"blocking":1', '"blocking":-1'), /counts\.blocking/],
])('the reader names what is wrong with a result (%#)', async (damage, message) => {
  const text = JSON.stringify((await judged({ a: fails() })).plain)
  expect(() => readResult(damage(text))).toThrow(message)
})

test('the check and the result file of several jobs add them up, and say which job is which', async () => {
  const legs = { linux: { a: 'pass', b: 'pass' }, windows: { a: 'pass', b: fails() } }
  const results = await Promise.all(
    Object.entries(legs).map(async ([name, tests]) => ({ ...(await judged(tests)).plain, job: { key: name, name } })),
  )
  const { check, file } = published(results)
  expect(check).toMatchObject({ conclusion: 'failure', title: '1 test failed', annotations: [{ line: 12 }] })
  expect(check.summary).toMatch(
    /4 tests: 3 passed, 1 failed[\s\S]*## linux: 2 tests passed[\s\S]*## windows: 1 test failed[\s\S]*totals differ/,
  )
  expect(file.tests.map(({ job, outcome }) => `${job} ${outcome}`)).toEqual([
    'linux passed',
    'linux passed',
    'windows passed',
    'windows failed',
  ])
  expect(checkOf([], false).check.conclusion).toBe('failure')
})
