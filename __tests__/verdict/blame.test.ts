import { commitId } from '../../scripts/stand-in/job.mjs'
import { checkOf } from '../../src/publish/check.ts'
import { fails, junit, listing, many } from '../support/reports.ts'
import { Repository } from '../support/repository.ts'

const GREEN = { test_a: 'pass', test_b: 'pass' }
const RED = { ...GREEN, test_b: fails('no reply') }
const OTHER = { ...GREEN, test_b: fails('KeyError: tax') }
const STRICT = { inputs: { 'fail-on-silenced': 'true' } }
let repository
beforeEach(() => {
  repository = new Repository()
})

async function said(report, options) {
  const result = await repository.pull(report, options)
  const { title, summary, annotations } = checkOf([result.plain], false).check
  return { ...result.test('test_b'), verdict: result.verdict, title, summary, annotation: annotations[0]?.message }
}

describe('whose failure it is', () => {
  test('still-failing needs the default branch to block on the same signature, and shows in the title', async () => {
    await repository.pushAll(GREEN, OTHER)
    await repository.push(RED, { commit: 'first' })
    await repository.push(RED)
    expect(await said(RED)).toMatchObject({
      change: 'still-failing',
      title: '1 test failed (as on the default branch)',
      annotation: expect.stringContaining(`since ${commitId('first').slice(0, 7)}`),
    })
    expect(await said(OTHER)).toMatchObject({
      change: 'new-failure',
      title: '1 test failed',
      annotation: expect.stringContaining('failed it in another way'),
    })
  })

  test('a flake that the default branch forgave makes nothing still-failing or fixed', async () => {
    await repository.flake(RED, GREEN)
    await repository.push(RED)
    expect([await said(OTHER), await said(RED)]).toMatchObject([
      { change: 'new-failure' },
      { change: 'new-failure', annotation: expect.stringContaining('and forgave it') },
    ])
    expect((await said(GREEN)).change).toBeUndefined()
  })

  test('a pass of the same commit is no fix', async () => {
    await repository.push(RED, { commit: 'one' })
    expect([(await said(GREEN)).change, (await said(GREEN, { commit: 'one' })).change]).toEqual(['fixed', undefined])
  })

  test('hundreds of failures of the default branch are all its own, and older runs keep 50 notes', async () => {
    const red = many(300, 'test', fails())
    await repository.pushAll(red, red)
    expect(new Set((await repository.pull(red)).tests.map(({ change }) => change))).toEqual(new Set(['still-failing']))
    expect(repository.store.history.runs.map(({ notes }) => notes.length)).toEqual([50, 300])
  })
})

describe('a silenced test', () => {
  const SKIPS = { ...GREEN, test_b: 'skip' }

  test('is one that the change skips', async () => {
    await repository.push({ ...GREEN, parked: 'skip' })
    expect(await said({ ...SKIPS, parked: 'skip', planned: 'skip' })).toMatchObject({
      verdict: 'pass',
      silenced: 'skipped',
      title: '1 test passed, 1 silenced: test_b',
      summary: expect.stringContaining('This change skips 1 test that passes'),
    })
    expect(await said(SKIPS, STRICT)).toMatchObject({ verdict: 'fail', blocks: true })
  })

  test('or breaks and lists, as by a wildcard or a later end date', async () => {
    repository.quarantine = listing('test_a', { name: 'test_b', end_date: '2026-01-01' })
    await repository.push(GREEN)
    expect((await said({ ...GREEN, test_a: fails() }, STRICT)).verdict).toBe('pass')
    for (const entry of ['test_*', { name: 'test_b', end_date: '2099-01-01' }]) {
      repository.quarantine = listing(entry)
      expect(await said(RED)).toMatchObject({ verdict: 'pass', silenced: 'quarantined', quarantine: 'listed' })
      expect(await said(RED, STRICT)).toMatchObject({ verdict: 'fail', silenced: 'quarantined', blocks: true })
    }
  })

  test('is none in a partial run, on the same commit, beside a namesake that ran, or if it fails there too', async () => {
    const twins = junit(GREEN) + junit({ test_b: 'skip' })
    await repository.push(twins + junit({ test_c: fails() }), { commit: 'one' })
    repository.quarantine = listing('test_c')
    const results = [
      await repository.pull(SKIPS, { inputs: { partial: 'true' } }),
      await repository.pull(SKIPS, { commit: 'one' }),
      await repository.pull(twins + junit({ test_c: fails() })),
    ]
    expect(results.flatMap(({ plain }) => plain.silenced)).toEqual([])
  })

  test('blocks the default branch once, not for ever', async () => {
    await repository.push(GREEN)
    expect([(await repository.push(SKIPS, STRICT)).verdict, (await repository.push(SKIPS, STRICT)).verdict]).toEqual([
      'fail',
      'pass',
    ])
  })
})
