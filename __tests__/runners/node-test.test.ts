import { hasTools } from '../support/shop.ts'
import { describeIf } from '../support/tools.ts'
import { LISTED, listing, namesIn, nodeShop, problemsIn, RECORDED } from './node-shop.ts'
import { sharedRules } from './rules.ts'

const HEADER = "const { after, before, describe, it, test } = require('node:test')"
const NODE = 'node --test'
const TOTAL = "it('total', () => play('total'))"
const FLAKE = { fails: { total: 1 }, flags: RECORDED }
const BROKEN = { fails: { total: 'always' }, flags: LISTED }
const pause = 'await new Promise((resolve) => setTimeout(resolve, 50))'

/** Each makes its file's process exit with 1, as a failed test does. */
const SHOWN = [
  ['a late rejection', "it('late', () => { setTimeout(() => Promise.reject(new Error('no')), 5) })"],
  ['a later test that exits', `it('exits', async () => { ${pause}; process.exit(1) })`],
  ['a root after hook', "after(() => { throw new Error('no') })"],
]
const EXIT_CODE = ['an exit code that is set', 'process.exitCode = 1']

const withTools = describeIf(hasTools('', '-previous'))

withTools('node:test', () => {
  const open = nodeShop(HEADER, {})
  sharedRules({ open, command: NODE, nameOf: (name) => name })

  test.each([...SHOWN, EXIT_CODE])('neither a flake nor a listed failure hides %s', async (_, rest) => {
    const project = open({ cart: `${TOTAL}\n${rest}` }, listing('total'))
    expect(await project.gate(`${NODE} && touch deployed`, FLAKE)).toMatchObject({ exit: 1 })
    expect(await project.gate(`${NODE} && touch deployed`, BROKEN)).toMatchObject({
      exit: 1,
      counts: { quarantined: 1 },
    })
    expect(project.has('deployed')).toBe(false)
  })

  test("behind npm, names and messages are those of its JUnit, and the user's reporters see the first run", async () => {
    const reporters =
      '--test-reporter spec --test-reporter-destination stdout --test-reporter junit --test-reporter-destination out.xml'
    const cart = `describe('cart', () => { ${TOTAL}; it.skip('off'); it.todo('later', () => { throw 1 }) })
      test('parent', (t) => t.test('child', () => {}))`
    const project = open({ cart, script: '' }, { 'package.json': `{ "scripts": { "test": "${NODE} ${reporters}" } }` })
    const driven = await project.gate('npm test', { fails: { total: 'always' } })
    const read = (await project.cli(['check', '--json', 'out.xml'])).json()
    expect(namesIn(driven)).toEqual(namesIn(read))
    const [failed, reported] = [driven, read].map(({ tests }) => tests.find(({ name }) => name === 'total'))
    expect(failed).toMatchObject({ message: reported.message, file: reported.file, line: reported.line })
    expect(driven.output).toContain('ℹ tests 6')
    expect(driven.output).not.toContain('Warning')
  })

  test('a subtest, a parent and the tests of a failed before hook can each recover', async () => {
    const project = open({
      cart: `test('parent', async (t) => { await t.test('child', () => play('child')); play('parent') })
        describe('db', () => { before(() => play('db')); it('reads', () => {}) })`,
    })
    const result = await project.gate(NODE, { fails: { child: 1, parent: 1, db: 1 }, flags: RECORDED })
    expect(result).toMatchObject({ exit: 0, counts: { total: 3, recovered: 3 } })
  })

  test("a test that another module declares is rerun through its file, and the user's filter holds", async () => {
    const project = open(
      {
        cart: "require('../shared.js')\nit('spoiler', () => play('spoiler'))",
        user: "it('login', () => play('login'))",
      },
      { 'shared.js': "require('node:test')('total', () => require('./play.js').play('total'))" },
    )
    expect((await project.gate(`${NODE} --test-name-pattern "total|login"`, FLAKE)).exit).toBe(0)
    expect(['total', 'spoiler', 'login'].map(project.attempts)).toEqual([3, 0, 1])
  })

  test('the command that reproduces a subtest reaches it', async () => {
    const project = open({ cart: "test('parent', (t) => t.test('child', () => play('total')))" })
    const fails = { total: 'always' }
    const { reproduce } = (await project.gate(NODE, { fails })).tests.find(({ blocks }) => blocks)
    expect([project.bare(reproduce, { fails }).exit, project.attempts('total')]).toEqual([1, 1])
  })

  test('of two tests with one title, the broken one blocks', async () => {
    const project = open({
      cart: `${TOTAL}\nit('total', () => play('twin'))`,
      user: "it('total', () => play('other'))",
    })
    expect((await project.gate(NODE, FLAKE)).exit).toBe(0)
    expect((await project.gate(NODE, { fails: { total: 1, twin: 'always' } })).exit).toBe(1)
    expect((await project.gate(NODE, { fails: { total: 1, other: 'always' } })).exit).toBe(1)
  })

  test('a coverage threshold decides, though the flake failed before it reached its code', async () => {
    const body = '  n += 1\n'.repeat(10)
    const project = open(
      { cart: "const shop = require('../shop.js')\nit('total', () => { play('total'); shop.used(0) })" },
      { 'shop.js': `exports.used = (n) => {\n${body}}\nexports.unused = (n) => {\n${body}}\n` },
    )
    const command = (percent) =>
      `${NODE} --experimental-test-coverage --test-coverage-include=shop.js --test-coverage-lines=${percent}`
    expect((await project.gate(command(40), FLAKE)).exit).toBe(0)
    expect(problemsIn(await project.gate(command(90), FLAKE))).toContain('does not meet threshold of 90%')
  })

  test('a failed global teardown blocks beside a flake', async () => {
    const project = open({ cart: TOTAL }, { 'setup.js': "exports.globalTeardown = () => { throw new Error('no') }" })
    expect((await project.gate(`${NODE} --test-global-setup=./setup.js`, FLAKE)).exit).toBe(1)
  })

  test('without isolation, the company is every file', async () => {
    const project = open({ a: "it('spoiler', () => play('spoiler'))", b: "it('victim', () => play('victim'))" })
    const command = `${NODE} --test-isolation=none`
    expect((await project.gate(command, { switches: ['spoiling'] })).exit).toBe(1)
    expect((await project.gate(command, { fails: { victim: 1 }, flags: RECORDED })).exit).toBe(0)
  })

  test("a file that does not load blocks, and a script's own --test is left alone", async () => {
    const project = open({ cart: "require('./absent.js')" }, { 'tool.js': 'console.error(process.argv.slice(2))' })
    const result = await project.gate(`node tool.js --test && ${NODE} || true`)
    expect(result).toMatchObject({
      exit: 1,
      counts: { total: 1, blocking: 1 },
      output: expect.stringContaining("[ '--test' ]"),
    })
  })

  test('gate stress repeats one test', async () => {
    const project = open()
    const args = ['stress', 'total', '--times', '3', '--json', '--', 'node', '--test']
    const stressed = await project.cli(args, { fails: { total: 2 } })
    expect([stressed.json(), project.attempts('login')]).toMatchObject([{ attempts: 3, failures: 1 }, 0])
  })
})

withTools('node:test in Node 24', () => {
  const open = nodeShop(HEADER, { bins: ['-previous'] })

  test('a flake is forgiven, and the console has the reporter that it would have', async () => {
    const project = open(undefined, listing('total'))
    const flaky = await project.gate(NODE, FLAKE)
    expect(flaky).toMatchObject({ exit: 0, counts: { total: 4, recovered: 1 } })
    expect(flaky.output).toContain(/^\S+ tests 4$/m.exec(project.bare(NODE).output)[0])
  })

  test("a flake does not hide another file's test that times out after its subtests", async () => {
    const user =
      "test('parent', { timeout: 500 }, async (t) => { await t.test('child', () => {}); await new Promise(() => {}) })"
    const result = await open({ cart: TOTAL, user }).gate(NODE, FLAKE)
    expect(result).toMatchObject({ exit: 1, counts: { recovered: 1, blocking: 1 } })
  })

  test.each(SHOWN)('a listed failure does not hide %s', async (_, rest) => {
    const project = open({ cart: `${TOTAL}\n${rest}` }, listing('total'))
    expect(await project.gate(NODE, BROKEN)).toMatchObject({ exit: 1, counts: { quarantined: 1 } })
  })
})
