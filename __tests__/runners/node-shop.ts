import { shop } from '../support/shop.ts'

/** `play(name)` is the body of a test, as `rules.ts` describes it. */
const PLAY = `const { appendFileSync, existsSync, readFileSync } = require('node:fs')
const has = (name) => existsSync(process.env.TALLY + '/' + name)
exports.has = has
exports.play = (name) => {
  appendFileSync(process.env.TALLY + '/' + name, '.')
  const attempt = readFileSync(process.env.TALLY + '/' + name).length
  exports.isSpoiled ||= name === 'spoiler' && has('spoiling')
  if (has(name + '.' + attempt) || has(name + '.always') || (name === 'victim' && exports.isSpoiled))
    throw new Error(name + ' broke')
}
`

/** The shop for a runner whose test files open with `header`, and then have `describe` and `it`. */
export function nodeShop(header, options) {
  const source = (body) => `${header}\nconst { has, play } = require('../play.js')\n${body}\n`
  const group = (title, names) =>
    `describe('${title}', () => {\n${names.map((name) => `  it('${name}', () => play('${name}'))\n`).join('')}})`
  const standard = { cart: group('cart', ['total', 'spoiler', 'victim']), user: group('user', ['login']) }

  /** `tests`: the bodies of `test/NAME.test.js`, in place of the standard ones. */
  return (tests = standard, files = {}) =>
    shop(
      {
        'package.json': '{}',
        'play.js': PLAY,
        ...Object.fromEntries(Object.entries(tests).map(([name, body]) => [`test/${name}.test.js`, source(body)])),
        ...files,
      },
      options,
    )
}

export const listing = (...names) => ({
  'list.yml': `quarantine_tests:\n${names.map((name) => `  - name: ${JSON.stringify(name)}\n`).join('')}`,
})
export const LISTED = ['--quarantine', 'list.yml']
/** A run that records does not repeat a test that has recovered. */
export const RECORDED = ['--record']

export const namesIn = ({ tests }) => tests.map(({ suite, name, outcome }) => `${suite} | ${name} | ${outcome}`).sort()
export const problemsIn = ({ problems }) => problems.map(({ message }) => message).join('\n')
