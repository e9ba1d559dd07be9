import * as fc from 'fast-check'
import { Parser } from 'tap-parser'
import { listing } from '../support/reports.ts'
import { judged, outcomes } from '../support/repository.ts'
import { FUZZ_MS, runsOf } from '../support/tools.ts'

test.each([
  ['two streams in one file', '1..1\nok 1 - a\n1..1\nnot ok 1 - b\n', ['a: passed', 'b: failed']],
  ['two streams with their plans last', 'ok 1 - a\n1..1\nnot ok 1 - b\n1..1\n', ['a: passed', 'b: failed']],
  [
    'a buffered subtest',
    '1..1\nnot ok 1 - a {\n    ok 1 - b\n    not ok 2 - c\n    1..2\n}\n',
    ['a > b: passed', 'a > c: failed'],
  ],
  ['a name that ends in a brace', '1..2\nok 1 - opens with {\nok 2 - b\n', ['opens with {: passed', 'b: passed']],
  [
    'a failure inside a TODO subtest',
    '    not ok 1 - b\n    1..1\nnot ok 1 - a # TODO\nok 2 - c\n1..2\n',
    ['a > b: skipped', 'c: passed'],
  ],
  ['a passing summary over a failed child', '    not ok 1 - b\n    1..1\nok 1 - a\n1..1\n', ['a > b: failed']],
  [
    'a failure whose name only looks like a directive',
    '1..2\nnot ok 1 - a#skip\nnot ok 2 - b \\# todo\n',
    ['a#skip: failed', 'b # todo: failed'],
  ],
  ['TAP quoted in a plain message', 'not ok 1 a\n  expected:\n    not ok 7 - b\n1..1\n', ['a: failed']],
  ['a YAML block that never closes', '1..2\nnot ok 1 - a\n  ---\n  x: [\nok 2 - b\n', ['a: failed', 'b: passed']],
])('%s', async (_, report, expected) => {
  const result = await judged(report)
  expect([outcomes(result), result.problems]).toEqual([expected, []])
})

test.each([
  ['1..1\nok 1\nok 2\n', 'plans 1 test but has 2'],
  ['1..1\n    1..2\n    ok 1\nok 1 - a\n', 'The subtest "a" in report plans 2 tests but has 1'],
  ['1..1\nok 1\n    Bail out! no database\n', 'bailed out: no database'],
  ['1..0\n', 'no tests'],
])('%j blocks', async (report, message) => {
  expect(await judged(report)).toMatchObject({ verdict: 'fail', messages: expect.stringContaining(message) })
})

test("a subtest's own failure is not forgiven with its listed child", async () => {
  const report =
    "    not ok 1 - b\n    1..1\nnot ok 1 - a\n  ---\n  failureType: 'testCodeFailure'\n  error: 'own fault'\n  ...\n1..1\n"
  const result = await judged(report, {}, { '.github/quarantine.yml': listing('a > b') })
  expect(result).toMatchObject({
    verdict: 'fail',
    messages: expect.stringContaining('"a" in report failed in its own code'),
  })
})

test(
  'on generated streams, the verdict and the failures agree with tap-parser',
  async () => {
    const { node } = fc.letrec((tie) => ({
      leaf: fc.record({
        ok: fc.boolean(),
        directive: fc.constantFrom('', '', ' # SKIP x', ' # todo'),
        yaml: fc.boolean(),
      }),
      node: fc.oneof(
        { maxDepth: 3 },
        tie('leaf'),
        fc.record({ children: fc.array(tie('node'), { minLength: 1, maxLength: 3 }), planFirst: fc.boolean() }),
      ),
    }))
    const isOk = (one) => one.children?.every(isOk) ?? (one.ok || one.directive !== '')
    const lines = ({ children, planFirst }) => {
      const points = children.flatMap((child, index) => {
        const point = `${(child.children ? isOk(child) : child.ok) ? 'ok' : 'not ok'} ${index + 1} - t\\#${index}${child.directive ?? ''}`
        if (child.children) return [`# Subtest: t#${index}`, ...lines(child).map((line) => `    ${line}`), point]
        return child.yaml ? [point, '  ---', '  message: |', '    not ok 9', '  ...'] : [point]
      })
      return planFirst ? [`1..${children.length}`, ...points] : [...points, `1..${children.length}`]
    }
    const property = fc.asyncProperty(
      fc.array(node, { minLength: 1, maxLength: 4 }),
      fc.boolean(),
      async (children, planFirst) => {
        const text = `TAP version 14\n${lines({ children, planFirst }).join('\n')}\n`
        const theirs = []
        const parser = new Parser().on('fail', ({ fullname }) => theirs.push(fullname))
        parser.end(text)
        const { verdict, tests } = await judged(text)
        expect([verdict === 'pass', tests.filter(({ blocks }) => blocks).map(({ name }) => name)]).toEqual([
          parser.ok,
          theirs,
        ])
      },
    )
    await fc.assert(property, runsOf(150))
  },
  FUZZ_MS + 120_000,
)
