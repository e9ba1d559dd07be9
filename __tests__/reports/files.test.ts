import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { secondsToMs } from '../../src/reports/durations.ts'
import { folderWith, testdata } from '../support/files.ts'
import { fails, goTest, junit, listing } from '../support/reports.ts'
import { judged, Repository } from '../support/repository.ts'
import { testOnPosix } from '../support/tools.ts'

const GREEN = { test_a: 'pass', test_b: 'pass' }

describe('finding reports', () => {
  const files = {
    'a/one.xml': junit(GREEN, 'one'),
    'b (c)/[deep]/two.xml': junit(GREEN, 'two'),
    'b (c)/pom.xml': '<project/>',
    'node_modules/lib/junit.xml': junit({ theirs: fails() }),
    'ant/TEST-Cart.xml': junit(GREEN),
    'ant/TESTS-TestSuites.xml': junit(GREEN),
    'go.json': goTest({ TestA: 'pass' }),
  }
  const find = (report) => new Repository().judgeFolder(folderWith(files), { report })

  test.each([
    ['a/*.xml, b (c)/**/*.xml', 4],
    ['a/one.xml\r\n**/one.xml\r\n', 2],
    ['b (c)', 2],
    ['b (c)/[deep]/*.xml', 2],
    ['**/*.xml\n!a\n!ant/**', 2],
    ['{a,ant}/*.xml,go.json', 5],
    ['**/a', 2],
    ['a/*.xml, failsafe/*.xml', 2],
  ])('%j gives %i tests', async (report, total) => {
    expect(await find(report)).toMatchObject({ verdict: 'pass', counts: { total } })
  })

  test.each([
    ['a/one.xml, a/promised.xml', 'No report matches "a/promised.xml"'],
    ['b (c)/pom.xml', 'is not a test report: it has the root element <project>'],
    ['b (c)/p*.xml', 'None of the files that matched is a test report'],
    ['a/*.xml, !a', 'exclude every file'],
    ['*.xml', 'Found nearby: ant/TEST-Cart.xml'],
  ])('%j blocks', async (report, message) => {
    expect(await find(report)).toMatchObject({ verdict: 'fail', messages: expect.stringContaining(message) })
  })

  testOnPosix('a report that a link leads to twice is read once', async () => {
    const folder = folderWith({ 'real/r.xml': junit(GREEN) })
    symlinkSync(join(folder, 'real'), join(folder, 'link'))
    expect((await new Repository().judgeFolder(folder, { report: '**/*.xml' })).counts.total).toBe(2)
  })
})

describe('failing closed', () => {
  test.each([
    ['', 'is empty'],
    ['\ufeff \r\n', 'is empty'],
    [junit(GREEN).slice(0, -5), 'is cut off'],
    ['<testsuite><testcase name="a"></testsuite>', 'not well-formed XML at line 1'],
    [junit({}), 'no tests in report'],
    ['ok  \texample.com/shop\t0.1s\n', 'without -json'],
    ['[{"name":"a","status":"ok"},', 'is cut off'],
    ['[{"name":"a","status":"fine"}]', 'the status "fine"'],
    ['{"results":{"summary":{"failed":1},"tests":[{"name":"a","status":"passed"}]}}', 'declares failures'],
    [`${'<testsuite>'.repeat(201)}`, 'nested more than 200 deep'],
    [`1..1\n${' '.repeat(4 * 201)}ok 1\n`, 'nested more than 200 deep'],
  ])('%#: %j', async (report, message) => {
    expect(await judged(report)).toMatchObject({ verdict: 'fail', messages: expect.stringContaining(message) })
  })

  test('a line past the limit is refused by name', async () => {
    expect((await judged(`1..1\nok 1 - ${'x'.repeat(17_000_000)}`)).messages).toContain(
      'a line of more than 16 million',
    )
  })

  test('a report in another format than the declared one blocks', async () => {
    expect((await judged(junit(GREEN), { format: 'trx' })).messages).toContain('the format input rules out')
  })

  test('entities of a DOCTYPE stay unexpanded', async () => {
    const result = await judged('<!DOCTYPE a [<!ENTITY x "expanded">]><testsuite><testcase name="&x;"/></testsuite>')
    expect(result.tests[0].name).toBe('&x;')
  })

  test.each([
    ['failure', GREEN, 'fail'],
    ['1', { test_a: fails('Timeout', { tag: 'flakyFailure' }) }, 'fail'],
    ['1', { test_b: fails() }, 'pass'],
    ['124', { test_b: fails() }, 'fail'],
    ['137', { test_b: fails() }, 'fail'],
    ['-1073741819', { test_b: fails() }, 'fail'],
    ['cancelled', GREEN, 'fail'],
    ['success', { test_a: fails() }, 'fail'],
  ])('test-outcome %s with %j, test_b being listed: %s', async (outcome, tests, verdict) => {
    expect(
      (await judged(tests, { 'test-outcome': outcome }, { '.github/quarantine.yml': listing('test_b') })).verdict,
    ).toBe(verdict)
  })

  test('a run with only skipped tests passes with a warning, and a partial one may have none', async () => {
    expect(await judged({ test_a: 'skip' })).toMatchObject({
      verdict: 'pass',
      problems: [{ kind: 'all-skipped', blocks: false }],
    })
    expect(await judged({}, { partial: 'true' })).toMatchObject({ verdict: 'pass', problems: [] })
  })
})

describe('files as people save them', () => {
  const SAVINGS = {
    'a byte order mark': (text) => `\ufeff${text}`,
    'UTF-16LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
    CR: (text) => text.replaceAll('\n', '\r'),
    'blank lines around it': (text) => `\n\n${text}\n\n`,
    'no final newline': (text) => text.trimEnd(),
  }
  const SAMPLES = [
    'vitest-odd-names-duplicates/workspace/junit.xml',
    'go-fail-skip/workspace/go-test.json',
    'tap-tape-mixed/workspace/report.tap',
    'sphere-mixed/workspace/report.json',
    'ctrf-jest-mixed/workspace/ctrf/ctrf-report.json',
    'trx-mixed/workspace/report.trx',
    'nunit3-mixed/workspace/report.xml',
    'xunit-mixed/workspace/report.xml',
  ]

  test.each(SAMPLES.flatMap((sample) => Object.keys(SAVINGS).map((saving) => [sample, saving])))(
    '%s with %s',
    async (sample, saving) => {
      const text = readFileSync(testdata('cases', sample), 'utf8')
      const [clean, saved] = [await judged(text), await judged(SAVINGS[saving](text))]
      expect(clean.counts.failed).toBeGreaterThan(0)
      expect([saved.tests, saved.problems]).toEqual([clean.tests, []])
    },
  )

  test('XML in the encoding that it declares', async () => {
    const bytes = Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${junit({ café: 'pass' })}`, 'latin1')
    expect((await judged(bytes)).tests[0].name).toBe('café')
  })

  test.each([
    ['1.5', 1500],
    ['1e-3', 1],
    ['1,234.5', 1_234_500],
    ['1.234,5', 1_234_500],
    ['1 234,5', 1_234_500],
    ['0,123', 123],
    ['12.5ms', 12.5],
    ['00:01:02.5', 62_500],
    ['NaN', undefined],
    ['-1', undefined],
    ['', undefined],
  ])('a time of %j is %s ms', (text, ms) => expect(secondsToMs(text)).toBe(ms))
})

test('a report that a glob catches blocks when the format input rules it out', async () => {
  const folder = folderWith({ 'a.xml': junit({ a: 'pass' }), 'b.xml': '<assemblies/>' })
  const { verdict, messages } = await new Repository().judgeFolder(folder, { report: '*.xml', format: 'junit' })
  expect([verdict, messages]).toEqual([
    'fail',
    expect.stringContaining('b.xml is a test report with the root <assemblies>'),
  ])
})
