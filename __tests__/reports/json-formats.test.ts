import { readFileSync } from 'node:fs'
import { failuresIn } from '../../src/model/attempts.ts'
import { Redactor } from '../../src/redact/redactor.ts'
import { readerFor } from '../../src/reports/formats.ts'
import { Intake } from '../../src/reports/intake.ts'
import { testdata } from '../support/files.ts'
import { judged, outcomes } from '../support/repository.ts'

const sample = (name) =>
  readFileSync(testdata('cases', name, 'workspace', name.startsWith('rspec') ? 'rspec.json' : 'report.json'), 'utf8')

function read(text) {
  const intake = new Intake(new Redactor([]), 'auto')
  const bytes = Buffer.from(text)
  const reader = readerFor(bytes, 'auto', intake)
  reader.write(bytes)
  reader.end()
  return intake
}

const named = (text, name) => read(text).tests.find((test) => test.name === name)
const messagesOf = (test) => failuresIn(test.attempts).map(({ message }) => message)
const blocksWith = async (report, message) =>
  expect((await judged(report)).problems).toContainEqual(
    expect.objectContaining({ blocks: true, message: expect.stringContaining(message) }),
  )

function edited(name, edit) {
  const report = JSON.parse(sample(name))
  edit(report)
  return JSON.stringify(report)
}

const reversed = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value
const parse = (text) => JSON.parse(text)

describe.each(['mocha-json-mixed', 'rspec-json-mixed', 'dart-mixed'])('%s', (name) => {
  const text = sample(name)
  const values = (name.startsWith('dart') ? text.trim().split('\n') : [text]).map(parse)
  const written = (replacer, indent) => values.map((value) => JSON.stringify(value, replacer, indent)).join('\n')

  test.each([
    ['in UTF-16 with CRLF', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['compact', written()],
    ['indented', written(undefined, 2)],
    ['with its keys in another order', written(reversed)],
    ["after npm's banner", `\n> shop@1.0.0 test\n> run\n\n${text}`],
    ['after HTML', `<div>cart</div>\n${text}`],
    ['amid JSON logs', `[{"id":1}]\n{"Time":1,"type":"error","time":2}\n${text}\n{"level":"info"}\n`],
  ])('is read alike %s', async (_, saved) => {
    const [clean, result] = [await judged(text), await judged(saved)]
    expect(clean.counts.failed).toBeGreaterThan(2)
    expect([result.tests, result.problems]).toEqual([clean.tests, []])
  })

  test('twice in one file gives both runs', () => {
    expect(read(`${text}\nnext package\n${text}`).tests).toHaveLength(2 * read(text).tests.length)
  })

  test('followed by half of itself blocks', async () => {
    expect((await judged(`${text}\n${text.slice(0, text.length / 2)}`)).messages).toMatch(/is cut off|did not finish/)
  })

  test('does not hide the TAP stream of a test that prints it', async () => {
    expect(outcomes(await judged(`TAP version 13\n${written()}\nnot ok 1 - prints\n1..1\n`))).toEqual([
      'prints: failed',
    ])
  })
})

describe('Mocha', () => {
  test('a failure has its type and message', () => {
    expect(named(sample('mocha-json-mixed'), 'takes off a discount')).toMatchObject({ suite: 'cart coupons' })
    expect(messagesOf(named(sample('mocha-json-mixed'), 'takes off a discount'))).toEqual([
      'RangeError: unknown code SPRING',
    ])
  })

  test.each([
    ['declares more failures', (report) => report.stats.failures++],
    ['declares more failures', (report) => Object.assign(report, { stats: undefined, failures: [] })],
    ['declares more passes', (report) => report.passes.pop()],
  ])('%#: a report that %s than it lists blocks', (message, edit) =>
    blocksWith(edited('mocha-json-mixed', edit), message),
  )

  test('output with no report names the likely cause', () =>
    blocksWith(sample('mocha-json-process-exit'), 'the runner died before its report'))
})

describe('RSpec', () => {
  test('aggregated failures all stay in the message', () => {
    const [message] = messagesOf(named(sample('rspec-json-mixed'), 'Cart.discount checks both'))
    expect(message).toMatch(/1\) expected: 2.*2\) expected: 3/s)
  })

  test("a hook's error is a problem with its text", () => {
    expect(read(sample('rspec-json-context-hooks')).problems).toMatchObject([
      { kind: 'suite-failure', output: expect.stringContaining('unknown code CLEANUP') },
    ])
  })

  test('a shared example belongs to the file that runs it', () => {
    const report = edited('rspec-json-mixed', ({ examples }) => (examples[1].file_path = './spec/support/shared.rb'))
    expect(read(report).tests[1]).toMatchObject({ suite: 'spec.cart_spec', file: './spec/support/shared.rb', line: 5 })
  })

  test.each([
    ['an error outside of examples', ({ summary }) => summary.errors_outside_of_examples_count++],
    ['declares more failures', ({ summary }) => summary.failure_count++],
    ['declares more examples', ({ examples }) => examples.shift()],
    ['has no summary', (report) => delete report.summary],
    ['the unknown status "odd"', ({ examples }) => (examples[0].status = 'odd')],
  ])('blocks with: %s', (message, edit) => blocksWith(edited('rspec-json-mixed', edit), message))
})

describe('Dart', () => {
  const stream = (...events) =>
    [
      { protocolVersion: '0.1.1', runnerVersion: '1.25.0', type: 'start' },
      { suite: { id: 0, path: '/home/runner/work/shop/shop/test/cart_test.dart' }, type: 'suite' },
      ...events,
    ]
      .map((event) => `${JSON.stringify(Array.isArray(event) ? event : { ...event, time: 0 })}\n`)
      .join('')
  const start = (more) => ({ test: { id: 1, name: 'shows', suiteID: 0, groupIDs: [2], ...more }, type: 'testStart' })
  const result = (result, hidden = false) => ({ testID: 1, result, skipped: false, hidden, type: 'testDone' })
  const error = (error) => ({ testID: 1, error, stackTrace: '', isFailure: false, type: 'error' })
  const done = (success) => ({ success, type: 'done' })

  test('a failure has its message, output and declared place', () => {
    expect(named(sample('dart-mixed'), 'rounds a café bill')).toMatchObject({
      suite: 'test/cart_test.dart',
      file: 'file:///home/runner/work/shop/shop/test/cart_test.dart',
      line: 6,
      attempts: [
        { stdout: 'adding 2 prices\n', errored: false, failures: [{ message: 'Expected: <4>\n  Actual: <3>' }] },
      ],
    })
  })

  test('each attempt keeps its own errors', () => {
    expect(named(sample('dart-retries'), 'reaches the bank').attempts).toMatchObject([
      { kind: 'failed', failures: [{ message: 'Expected: <2>\n  Actual: <1>' }] },
      { kind: 'passed' },
    ])
  })

  test('tests that never started get a warning', () => {
    expect(read(sample('dart-hooks')).problems).toMatchObject([
      { kind: 'not-run', blocks: false, message: expect.stringMatching(/^1 of the tests/) },
    ])
    expect(read(sample('dart-mixed')).problems).toEqual([])
  })

  test("a Flutter widget test's failure is the exception that it printed", () => {
    const message = [
      `══╡ EXCEPTION CAUGHT BY FLUTTER TEST FRAMEWORK ╞${'═'.repeat(50)}`,
      'The following StateError was thrown running a test:',
      'Bad state: no cart',
      '',
      'When the exception was thrown, this was the stack:',
      '#0      main.<anonymous closure> (file:///shop/test/cart_test.dart:9:5)',
    ].join('\n')
    const places = {
      url: 'package:flutter_test/src/widget_tester.dart',
      line: 174,
      root_url: 'file:///shop/test/cart_test.dart',
      root_line: 7,
    }
    const text = stream(
      start(places),
      [{ event: 'test.startedProcess', params: {} }],
      { testID: 1, messageType: 'print', message, type: 'print' },
      error('Test failed. See exception logs above.\nThe test description was: shows'),
      result('error'),
      done(false),
    )
    const test = named(text, 'shows')
    expect(test).toMatchObject({ suite: 'test/cart_test.dart', file: places.root_url, line: 7 })
    expect(messagesOf(test)).toEqual(['The following StateError was thrown running a test:\nBad state: no cart'])
    expect(failuresIn(test.attempts)[0].trace).toContain('cart_test.dart:9:5')
  })

  test('a hidden test that fails after its result is shown', () => {
    expect(named(stream(start(), result('success', true), error('late'), done(false)), 'shows').outcome).toBe('failed')
  })

  test('a run that passes passes', async () => {
    expect((await judged(stream(start(), result('success'), done(true)))).verdict).toBe('pass')
  })

  test.each([
    ['did not finish', stream(start(), result('success'))],
    ['did not finish', stream(start(), result('success'), done(null))],
    ['did not finish', stream(start(), result('success')) + stream(start(), result('success'), done(true))],
    ['was stopped during "shows"', stream(start(), done(true))],
    ['the run failed, but none of its tests did', stream(start(), result('success'), done(false))],
    ['damaged event at line 3', stream(error('of no test'), start(), result('success'), done(true))],
    ['damaged event at line 5', `${stream(start(), result('success'))}{"testID":1,"err${JSON.stringify(done(true))}`],
  ])('%#: blocks with: %s', (message, text) => blocksWith(text, message))
})
