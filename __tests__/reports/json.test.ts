import * as fc from 'fast-check'
import { jsonDocument } from '../../src/reports/json.ts'
import { runsOf } from '../support/tools.ts'

const PATHS = ['$.a', '$.a.*', '$.b.*.a', '$.*.b']

function handled(text) {
  const seen = []
  const handlers = Object.fromEntries(PATHS.map((path) => [path, () => seen.push(path)]))
  const document = jsonDocument([handlers], () => {})
  try {
    document.write(text)
    document.end()
  } catch {}
  return seen
}

test('a whole document and a streamed one reach the same handlers in the same order', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.string(),
      fc.array(tie('value')),
      fc.dictionary(fc.constantFrom('a', 'b', 'c'), tie('value')),
    ),
  }))
  fc.assert(
    fc.property(value, value, (a, b) => {
      const text = JSON.stringify({ a, b })
      expect(handled(text)).toContain('$.a')
      expect(handled(text.slice(0, -1))).toEqual(handled(text))
    }),
    runsOf(200),
  )
})

test('a document too large to hold keeps every character, wherever a piece ends', () => {
  const name = `x${'😀'.repeat(50_000)}`
  const seen = new Set()
  const document = jsonDocument([{ '$.*': (value) => seen.add(value) }], () => {})
  for (const piece of ['[', ...Array(170).fill(`"${name}",`), '0]']) document.write(piece)
  document.end()
  expect([...seen]).toEqual([name, 0])
})
