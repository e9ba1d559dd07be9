import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { hasTools } from '../support/shop.ts'
import { describeIf } from '../support/tools.ts'
import { LISTED, listing, namesIn, nodeShop, problemsIn, RECORDED } from './node-shop.ts'
import { sharedRules } from './rules.ts'

const HEADER = "const { expect, test, test: it } = require('@playwright/test')\nconst { describe } = test"
const open = nodeShop(HEADER, { packages: '-npm' })
const PLAYWRIGHT = 'node_modules/.bin/playwright test --workers 1'
const TOTAL = "it('total', () => play('total'))"
const FLAKE = { fails: { total: 1 }, flags: RECORDED }
const BROKEN = { fails: { total: 'always' }, flags: LISTED }
const configured = (config) => ({ 'playwright.config.js': `module.exports = ${JSON.stringify(config)}` })

describeIf(hasTools('', '-npm'))('Playwright', () => {
  const nameOf = (name) => `${name === 'login' ? 'user' : 'cart'} › ${name}`
  sharedRules({ open, command: PLAYWRIGHT, nameOf, failFast: `${PLAYWRIGHT} -x` })

  test("behind npx, names and messages are those of its JUnit, and a rerun leaves the user's files alone", async () => {
    const attach = "require('node:fs').writeFileSync(test.info().outputPath(has('total') ? 'rerun' : 'first'), '')"
    const project = open(
      {
        cart: `describe('cart', () => { it('total', () => { ${attach}; play('total') }); it.skip('off', () => {}) })\nit('b', () => {})`,
      },
      configured({ testDir: 'test', reporter: [['junit', { outputFile: 'out.xml' }]] }),
    )
    const driven = await project.gate('npx playwright test', { fails: { total: 'always' } })
    const read = (await project.cli(['check', '--json', 'out.xml'])).json()
    expect(namesIn(driven)).toEqual(namesIn(read))
    const [failed, reported] = [driven, read].map(({ tests }) => tests.find(({ outcome }) => outcome === 'failed'))
    expect(failed).toMatchObject({ message: reported.message, file: reported.file, line: reported.line })
    expect(readdirSync(join(project.folder, 'test-results/cart-cart-total'))).toContain('first')
  })

  test('a step of a serial group is rerun with the others, and the later ones still count', async () => {
    const project = open({
      cart: `let isOpen
        describe.serial('cart', () => {
          it('opens', () => { isOpen = true })
          it('total', () => { if (!isOpen) throw new Error('total broke'); play('total') })
          it('pays', () => play('pays'))
        })`,
    })
    expect(await project.gate(PLAYWRIGHT, FLAKE)).toMatchObject({ exit: 0, counts: { passed: 2, recovered: 1 } })
    project.write(listing('cart › total'))
    const result = await project.gate(PLAYWRIGHT, { fails: { total: 'always', pays: 'always' }, flags: LISTED })
    expect(result).toMatchObject({ exit: 1, counts: { quarantined: 1, blocking: 1 } })
  })

  test('a flake in a set-up project recovers, and a listed failure there cannot vouch for what depends on it', async () => {
    const projects = [
      { name: 'setup', testMatch: 'cart.test.js' },
      { name: 'main', testMatch: 'user.test.js', dependencies: ['setup'] },
    ]
    const project = open(
      { cart: TOTAL, user: "it('login', () => {})" },
      { ...configured({ projects }), ...listing('total') },
    )
    expect(await project.gate(PLAYWRIGHT, FLAKE)).toMatchObject({ exit: 0, counts: { passed: 1, recovered: 1 } })
    expect(await project.gate(PLAYWRIGHT, BROKEN)).toMatchObject({ exit: 1, counts: { quarantined: 1, notRun: 1 } })
  })

  test.each([
    ['the global teardown', '', { globalTeardown: './teardown.js' }, 'outside any test'],
    ['an afterAll hook', "test.afterAll(() => { throw new Error('no') })", {}, 'afterAll'],
  ])('a listed failure does not hide %s', async (_, rest, config, problem) => {
    const files = {
      ...configured(config),
      ...listing('total'),
      'teardown.js': "module.exports = () => { throw new Error('no') }",
    }
    const project = open({ cart: `${TOTAL}\n${rest}` }, files)
    const result = await project.gate(`${PLAYWRIGHT} && touch deployed`, BROKEN)
    expect([result.exit, problemsIn(result), project.has('deployed')]).toEqual([
      1,
      expect.stringContaining(problem),
      false,
    ])
  })

  test('a snapshot that was missing blocks, though the first run wrote it', async () => {
    const project = open({ cart: "it('total', () => expect('2').toMatchSnapshot())" })
    expect(await project.gate(PLAYWRIGHT)).toMatchObject({ exit: 1, counts: { blocking: 1 } })
  })

  test("Playwright's own retry is a recovery, unless the user forbids those", async () => {
    const project = open({ cart: TOTAL })
    const command = `${PLAYWRIGHT} --retries 1`
    expect(await project.gate(command, FLAKE)).toMatchObject({ exit: 0, counts: { recovered: 1 } })
    expect(problemsIn(await project.gate(`${command} --fail-on-flaky-tests`, FLAKE))).toContain('failOnFlakyTests')
  })

  test("the user's shard holds in a rerun, and --list shows no tests", async () => {
    const project = open()
    const result = await project.gate(`${PLAYWRIGHT} --list && ${PLAYWRIGHT} --shard 1/2`, FLAKE)
    expect([result.exit, result.counts.total, project.attempts('login')]).toEqual([0, 3, 0])
  })

  test('gate stress repeats one test', async () => {
    const project = open()
    const args = ['stress', 'cart › total', '--times', '2', '--json', '--', ...PLAYWRIGHT.split(' ')]
    const stressed = await project.cli(args, { fails: { total: 2 } })
    expect([stressed.json(), project.attempts('login')]).toMatchObject([{ attempts: 2, failures: 1 }, 0])
  })
})
