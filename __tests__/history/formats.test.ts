import { readFileSync } from 'node:fs'
import { decode, encode } from '../../src/history/file.ts'
import { inWorkflow } from '../support/action.ts'
import { cli } from '../support/cli.ts'
import { folderWith, testdata } from '../support/files.ts'
import { contentOf } from '../support/history.ts'
import { fails, junit } from '../support/reports.ts'
import { Repository } from '../support/repository.ts'

const stored = (name) => readFileSync(testdata('histories', name))
const byUid = (runs) => Object.fromEntries(runs.map((run) => [run.uid, run]))
const factsOf = (history) => history.runs.map(({ notes, outcomes, durations, ...facts }) => facts)
const SOURCE = 'def test_total():\n    assert total() == 2000\n'
const totalIs = (total) => ({
  test_total: fails(`assert ${total} == 2000`, { line: 2 }),
  test_sync: 'pass',
  test_parked: 'pass',
})

describe('a history stored in format version 1', () => {
  const { history } = decode(stored('v1.gate'))
  const expected = JSON.parse(stored('v1.json'))

  test.each([
    ['on opening', history],
    ['once it is stored again', decode(encode(history)).history],
  ])('is whole %s', (_, opened) => {
    const runs = contentOf(opened).map((run) => ({
      ...run,
      notes: run.notes.map(({ test, headline, signatures }) => ({
        test,
        headline,
        signatures: signatures.map(({ masked }) => masked),
      })),
    }))
    const facts = factsOf(opened).map(({ unlistedFailures, stopped, ...kept }) => ({
      ...kept,
      failures: unlistedFailures,
      blockedPackages: [...stopped.goPackages, ...(stopped.otherTests ? [''] : [])],
    }))
    expect([byUid(runs), byUid(facts), opened.tests.data.groups]).toEqual([
      byUid(expected.runs),
      byUid(expected.facts),
      expected.groups,
    ])
  })

  test('still forgives its flake from a folder, before and after a run is added', async () => {
    const flaked = junit({
      test_total: 'pass',
      test_sync: fails('TimeoutError: no reply from 127.0.0.1:51877 after 30.1s'),
    })
    const cwd = folderWith({
      '.gate/history-7.gate': stored('v1.gate'),
      'tests/test_cart.py': '',
      'red.xml': flaked,
      'green.xml': junit({ test_sync: 'pass' }),
    })
    const check = async (...args) => (await cli(cwd, ['check', '--json', ...args])).json()
    expect([await check('red.xml'), await check('green.xml', '--record'), await check('red.xml')]).toMatchObject([
      { verdict: 'pass', history: { runs: 7 } },
      { history: { saved: true } },
      { verdict: 'pass', history: { runs: 8 } },
    ])
  })

  test(
    "opens from the cache, as the system's tar packed it, and knows its flake by the operands in its stored line",
    inWorkflow(async (workflow) => {
      const key = 'gate-ci-yml-test-linux-90ae4c02f557c228-000000000005'
      workflow.github.entries.push({ id: 900, key, isFinal: true, data: stored('v1-cache-entry.tgz') })
      workflow.files['tests/test_cart.py'] = SOURCE
      const verdicts = async () => [
        (await workflow.pull(totalIs(1998))).outputs.verdict,
        (await workflow.pull(totalIs(4000))).outputs.verdict,
      ]
      expect(await verdicts()).toEqual(['pass', 'fail'])
      // The same flake in the new format must not count as a second variant, which would let any value through.
      expect((await workflow.push(totalIs(1998), { runId: 60, commit: 'e' })).result.history).toEqual({
        runs: 5,
        saved: true,
      })
      await workflow.push({ ...totalIs(1998), test_total: 'pass' }, { runId: 61, commit: 'e' })
      expect(await verdicts()).toEqual(['pass', 'fail'])
    }),
  )
})

describe('a history stored in format version 2', () => {
  const { history } = decode(stored('v2.gate'))

  test('opens whole', () => {
    expect({ runs: contentOf(history), facts: factsOf(history), groups: history.tests.data.groups }).toEqual(
      JSON.parse(stored('v2.json')),
    )
  })

  test('still tells its flake from another value, and from a changed file', async () => {
    const repository = new Repository()
    repository.store.history = history
    const reasonWith = async (source, total) => {
      repository.files['tests/test_cart.py'] = source
      return (await repository.pull(totalIs(total))).test('test_total').reason
    }
    expect([
      await reasonWith(SOURCE, 1998),
      await reasonWith(SOURCE, 4000),
      await reasonWith(`${SOURCE}# edited\n`, 1998),
    ]).toEqual([
      expect.stringContaining('passed on the same commit'),
      expect.stringContaining('never failed this way'),
      expect.stringContaining('tests/test_cart.py changed'),
    ])
  })
})
