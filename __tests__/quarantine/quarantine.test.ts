import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { readingsOfDate } from '../../src/quarantine/dates.ts'
import { EntryIndex } from '../../src/quarantine/list.ts'
import { parseLists } from '../../src/quarantine/parse.ts'
import { folderWith } from '../support/files.ts'
import { fails, junit, listing } from '../support/reports.ts'
import { judged, Repository } from '../support/repository.ts'
import { testOnPosix } from '../support/tools.ts'

const RED = { test_b: fails() }
const withList = (text, inputs) => judged(RED, inputs, { '.github/quarantine.yml': text })

test.each([
  [{ name: 'total' }, 'a.Cart', 'total', true],
  [{ name: 'total' }, 'a.Cart', 'total2', false],
  [{ classname: 'a.Cart', name: 'total' }, 'b.Cart', 'total', false],
  [{ classname: 'a', name: 'Cart.total' }, 'a.Cart', 'total', true],
  [{ name: 'a.Cart.total' }, 'a.Cart', 'total', true],
  [{ name: 'a.Cart.*' }, 'a.Cart', 'total', true],
  [{ classname: 'a', name: '*' }, 'a.Cart', 'total', false],
  [{ classname: '*Cart', name: 't*a*l' }, 'a.Cart', 'total', true],
  [{ name: 'ab*ba' }, '', 'aba', false],
  [{ name: 'test_*' }, 'test_cart', 'total', false],
  [{ name: 'total[1.5]' }, '', 'total[1.5]', true],
  [{ name: 'TestCart' }, 'shop', 'TestCart/empty/eu', true],
  [{ name: 'GET ' }, '', 'GET /cart', false],
])('the entry %j covers %s %s: %s', (entry, suite, name, covers) => {
  expect(new EntryIndex(parseLists(listing(entry)).quarantined).covering({ suite, name }).length > 0).toBe(covers)
})

test.each([
  ['quarantine_tests:\n  - name: [oops\n', /line \d: bad YAML/],
  [
    'quarantine_tests:\n  - name: a\n    end_date: 2026-02-30\n',
    /line 3: "end_date" is "2026-02-30", which is no date/,
  ],
  ['quarantine_tests:\n  - name: a\n    end_date: 01/02/2026\n', /could be 2026-02-01 or 2026-01-02/],
  ['quarantine_tests:\n  - name: a\n    start_date: 2026-03-01\n    end_date: 2026-02-01\n', /line 2: this entry ends/],
  ['quarantine_tests:\n  - name: a\n  - name: b\n    until: 2026-02-01\n', /line 4: "until" is not a known key/],
  ['never_quarantine: []\n---\nquarantine_tests: []\n', /several YAML documents/],
  ['quarantined_tests:\n', /line 1: "quarantined_tests" is not a known key/],
  ['quarantine_tests:\n  - name: a\n  - classname: a\n', /line 3: "name" is missing/],
  ['quarantine_tests:\n  - test_b\n', /line 2: this entry must be a mapping/],
  ['quarantine_tests:\n  - name: "*"\n    classname: "**"\n', /line 2: this entry matches every test/],
  ['quarantine_tests:\n  - name: *_slow\n', /needs quotes/],
  ['never_quarantine:\n  - name: “test_b”\n', /line 2: "name" is in curly quotes/],
  ['quarantine_tests:\n  - name:\u00a0a\n    meta: b\n', /no-break spaces/],
  [`# ${'x'.repeat(5 * 2 ** 20)}`, /larger than 5 MB/],
])('a malformed file blocks and says where (%#)', async (text, message) => {
  expect(await withList(text)).toMatchObject({ verdict: 'fail', messages: expect.stringMatching(message) })
})

test("Harness's blank values, an empty file and a commit of digits are read as meant", () => {
  expect(
    parseLists('quarantine_tests:\n  - classname:\n    name: 007\n    start_date: ~\n    end_date: ""\n    meta:\n')
      .quarantined,
  ).toMatchObject([{ name: '007', classname: undefined, end: undefined }])
  expect(parseLists('# none\n')).toEqual({ quarantined: [], never: [], dismissed: [] })
  expect(parseLists('dismissed_regressions:\n  - { commit: 0012e34 }').dismissed).toEqual([{ commit: '0012e34' }])
})

test('anchors and merges work, and each entry knows its line', () => {
  const { quarantined } = parseLists(
    'quarantine_tests:\n  - &base { name: a, meta: { ticket: 7 } }\n\n  - <<: *base\n    name: b\n',
  )
  expect(quarantined).toMatchObject([
    { name: 'a', line: 2 },
    { name: 'b', line: 4, meta: 'ticket: 7' },
  ])
})

test.each([
  '2026-03-31',
  '2026/3/31',
  '20260331',
  '2026-03-31T23:00:00Z',
  '31.03.2026',
  '3/31/2026',
  '31 Mar 2026',
  'March 31st, 2026',
])('%s is 31 March', (typed) => {
  expect(readingsOfDate(typed)).toEqual(['2026-03-31'])
})

test.each([
  [{ start_date: '2026-06-01', end_date: '2026-06-01' }, 'pass', 'until 2026-06-01'],
  [{ end_date: '2026-05-31' }, 'fail', 'ended on 2026-05-31'],
  [{ start_date: '2026-06-02' }, 'fail', 'does not start until 2026-06-02'],
])('on 1 June 2026, an entry with %j gives %s', async (dates, verdict, reason) => {
  const result = await withList(listing({ name: 'test_b', ...dates }))
  expect([result.verdict, result.test('test_b').reason]).toEqual([verdict, expect.stringContaining(reason)])
})

test('a file saved as UTF-16 with CRLF, or as .yaml, works', async () => {
  expect((await withList(Buffer.from('\ufeffquarantine_tests:\r\n  - name: test_b\r\n', 'utf16le'))).verdict).toBe(
    'pass',
  )
  expect((await judged(RED, {}, { '.github/quarantine.yaml': listing('test_b') })).verdict).toBe('pass')
})

test('only the default file may be absent, and an empty input means no list', async () => {
  expect((await judged({ a: 'pass' }, { quarantine: 'typo.yml' })).messages).toContain(
    'typo.yml: there is no such file',
  )
  expect((await withList(listing('test_b'), { quarantine: '' })).verdict).toBe('fail')
})

test('an entry still matches when a secret is part of the name', async () => {
  expect((await withList(listing('test_b'), { redact: 'st_b' })).tests).toMatchObject([
    { name: 'te***', quarantine: 'listed' },
  ])
})

testOnPosix('a list that is a link out of the repository is not read', async () => {
  const root = folderWith({ report: junit(RED) })
  symlinkSync(join(folderWith({ secret: 'private_key: 1' }), 'secret'), join(root, 'list.yml'))
  const { messages } = await new Repository().judgeFolder(root, { report: 'report', quarantine: 'list.yml' })
  expect(messages).toBe('Cannot read the quarantine file list.yml: it is a link out of the repository.')
})
