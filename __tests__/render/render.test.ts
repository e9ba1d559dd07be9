import * as fc from 'fast-check'
import { micromark } from 'micromark'
import { gfm, gfmHtml } from 'micromark-extension-gfm'
import { parseLists } from '../../src/quarantine/parse.ts'
import { annotationsOf } from '../../src/render/annotations.ts'
import { toMarkdown } from '../../src/render/markdown.ts'
import { reportOf } from '../../src/render/report.ts'
import { noColour, toTerminal } from '../../src/render/terminal.ts'
import { fails, listing, many } from '../support/reports.ts'
import { judged, Repository } from '../support/repository.ts'
import { FUZZ_MS, runsOf } from '../support/tools.ts'

const view = ({ plain }, audience) => reportOf([plain], { audience, remarks: [] })
const summaryOf = (result) => toMarkdown(view(result, 'summary'), 2 ** 20)

test(
  'no name, message, output or note becomes markup or a command',
  async () => {
    const PIECES = [
      '`',
      '```',
      '~~~',
      '\n',
      '\r',
      '    ',
      '<img src=x>',
      '</details>',
      '[x](y)',
      '![x](y)',
      '**',
      '_a_',
      '# ',
      '- ',
      '1. ',
      '> ',
      '|',
      '\\',
      '&lt;',
      '---',
      '::error::',
      '##[error]',
      '\x1b[31m',
      'a',
    ]
    const hostile = fc
      .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
      .map((pieces) => pieces.join(''))
    const render = async (text) => {
      const tests = { [`${text}.x`]: fails(`m${text}`, { stdout: `${text}o` }), [`${text}.y`]: fails(`m${text}`) }
      const result = await judged(tests, {}, { '.github/quarantine.yml': listing({ name: '*.y', meta: `${text}.` }) })
      const blocks = reportOf([result.plain], { audience: 'summary', remarks: [`${text.replaceAll('\x1b', '')}.`] })
      const html = micromark(toMarkdown(blocks, 2 ** 20), {
        allowDangerousHtml: true,
        extensions: [gfm()],
        htmlExtensions: [gfmHtml()],
      })
      return { tags: html.match(/<\/?\w+/g).join(''), log: toTerminal(blocks, noColour) }
    }
    const plain = await render('plain')
    const property = fc.asyncProperty(hostile, async (text) => {
      const { tags, log } = await render(text)
      expect(tags).toBe(plain.tags)
      expect(log).not.toMatch(/^\s*::|##\[|\x1b/m)
    })
    await fc.assert(property, runsOf(300))
  },
  FUZZ_MS + 120_000,
)

test('a red run says which test, why, and whether the change did it', async () => {
  const repository = new Repository()
  await repository.push({ test_total: 'pass' })
  expect(toTerminal(view(await repository.pull({ test_total: fails() }), 'log'), noColour)).toBe(`FAIL: 1 test failed
1 test: 1 failed. 1 blocking failure is new.

Blocking

  tests.test_cart.test_total at tests/test_cart.py:12
    New failure: the default branch's latest run did not fail it. Not a known flake: the default branch has never shown it failing by chance.
    Last 1 recorded result: ✓
    │ AssertionError: totals differ
    │     at tests/test_cart.py:12
`)
})

test('a green run takes two lines', async () => {
  expect(summaryOf(await judged({ a: 'pass', b: 'skip' }))).toBe(
    '## ✅ 1 test passed\n\n2 tests: 1 passed, 1 skipped.\n',
  )
})

test('the suggested entries are valid, and name the tests exactly', async () => {
  const names = ['a: b # c', '"quoted" \\ \'twice\'', '007', '[x] *é*']
  const yaml = /```yaml\n([\s\S]*?)\n```/.exec(
    summaryOf(await judged(Object.fromEntries(names.map((name) => [name, fails()])))),
  )[1]
  expect(
    parseLists(yaml)
      .quarantined.map(({ name }) => name)
      .sort(),
  ).toEqual(names.toSorted())
})

test('over budget, blocking failures come first and every cause gets an annotation', async () => {
  const tests = { ...many(60, 'listed', fails()), ...many(120, 'same', fails('refused')), rare: fails('negative tax') }
  const { shown, leftOut } = annotationsOf(
    [(await judged(tests, {}, { '.github/quarantine.yml': listing('listed_*') })).plain],
    50,
  )
  expect([shown.length, leftOut, new Set(shown.map(({ level }) => level))]).toEqual([50, 131, new Set(['failure'])])
  expect(shown[1]).toMatchObject({ title: 'rare (tests.test_cart)', path: 'tests/test_cart.py', line: 12 })
})

test('Markdown that is too large is shortened by bytes, between blocks', async () => {
  const markdown = toMarkdown(view(await judged(many(30, 'test', fails('語'.repeat(5000)))), 'check'), 65_535)
  expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(65_535)
  expect(markdown).toMatch(/^## ❌ 30 tests failed[\s\S]*Shortened/)
  expect(markdown.match(/^```/gm).length % 2).toBe(0)
})
