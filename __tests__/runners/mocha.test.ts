import { hasTools } from '../support/shop.ts'
import { describeIf } from '../support/tools.ts'
import { LISTED, listing, namesIn, nodeShop, problemsIn, RECORDED } from './node-shop.ts'
import { sharedRules } from './rules.ts'

const open = nodeShop('', { packages: '-npm' })
const MOCHA = 'node_modules/.bin/mocha'
const TOTAL = "it('total', () => play('total'))"
const FLAKE = { fails: { total: 1 }, flags: RECORDED }

describeIf(hasTools('', '-npm'))('Mocha', () => {
  sharedRules({ open, command: MOCHA, nameOf: (name) => name, failFast: `${MOCHA} --bail` })

  test("behind npm, and when Node's options make it start itself again, a flake recovers", async () => {
    const project = open(undefined, {
      'package.json': '{ "scripts": { "test": "mocha --enable-source-maps --exit" } }',
    })
    expect(await project.gate('npm test', FLAKE)).toMatchObject({ exit: 0, counts: { total: 4, recovered: 1 } })
  })

  test('names and messages are those of its JSON report, which a rerun leaves alone', async () => {
    const project = open({
      cart: `${TOTAL}\ndescribe('a', () => describe('b ', () => { it('c'); it('d "e"', () => {}) }))`,
    })
    const command = `${MOCHA} -R json -O output=out.json`
    const driven = await project.gate(command, { fails: { total: 'always' } })
    const read = (await project.cli(['check', '--json', 'out.json'])).json()
    expect(namesIn(driven)).toEqual(namesIn(read))
    const [failed, reported] = [driven, read].map(({ tests }) => tests.find(({ name }) => name === 'total'))
    expect(failed).toMatchObject({ message: reported.message, file: 'test/cart.test.js', line: reported.line })
  })

  test('under --parallel a flake recovers, bail hides nothing, and a file that does not load blocks', async () => {
    const project = open(undefined, listing('total'))
    const command = `${MOCHA} --parallel --jobs 2`
    expect(await project.gate(command, FLAKE)).toMatchObject({ exit: 0, counts: { total: 4, recovered: 1 } })
    expect(['total', 'login'].map(project.attempts)).toEqual([3, 2])
    const bailed = await project.gate(`${command} --bail`, {
      fails: { total: 'always', victim: 'always' },
      flags: LISTED,
    })
    expect(bailed).toMatchObject({ exit: 1, counts: { blocking: 1, quarantined: 1 } })
    expect(project.attempts('total')).toBe(1)
    project.write({ 'test/broken.test.js': 'throw new Error("no such module")' })
    expect(problemsIn(await project.gate(command, FLAKE))).toContain('Uncaught error outside test suite')
  })

  test("the user's filter holds in a rerun, and another file's root hook runs", async () => {
    const project = open({
      a: 'before(() => { global.ready = true })',
      cart: "it('total', () => { play('total'); ready })\nit('login', () => play('login'))",
    })
    expect(await project.gate(`${MOCHA} -g login -i`, FLAKE)).toMatchObject({
      exit: 0,
      counts: { total: 1, recovered: 1 },
    })
    expect(project.attempts('login')).toBe(0)
  })

  test.each(['before', 'beforeEach', 'afterEach'])(
    'a failed %s hook fails its tests, and can recover',
    async (hook) => {
      const project = open({
        cart: `describe('cart', () => { ${hook}(() => play('db')); it('a', () => {}); it('b', () => play('b')) })`,
      })
      const passed = await project.gate(MOCHA, { fails: { db: 1 }, flags: RECORDED })
      expect(passed).toMatchObject({ exit: 0, counts: { total: 2, notRun: 0 } })
      expect((await project.gate(MOCHA, { fails: { db: 1, b: 'always' } })).exit).toBe(1)
      expect((await project.gate(MOCHA, { fails: { db: 'always' } })).exit).toBe(1)
    },
  )

  test.each([
    ['an after hook', "after(() => { throw new Error('no') })", ''],
    ['a throw after the end', "after(() => { setTimeout(() => { throw new Error('no') }, 50) })", ''],
    ['an exit handler', "process.on('exit', () => { process.exitCode = 1 })", '--exit'],
    ['the global teardown', '', '--require ./teardown.js'],
    ['a later test that exits', "it('exits', () => process.exit(0))", ''],
  ])('a listed failure does not hide %s', async (_, rest, options) => {
    const teardown = "exports.mochaGlobalTeardown = () => { throw new Error('no') }"
    const project = open({ cart: `${TOTAL}\n${rest}` }, { ...listing('total'), 'teardown.js': teardown })
    const result = await project.gate(`${MOCHA} ${options} && touch deployed`, {
      fails: { total: 'always' },
      flags: LISTED,
    })
    expect([result.exit, result.counts.quarantined, project.has('deployed')]).toEqual([1, 1, false])
  })

  test('a last hook that exits with 0 ends a green run, and hides no break', async () => {
    const project = open({ cart: `${TOTAL}\nafter(() => process.exit(0))` })
    expect((await project.gate(MOCHA, FLAKE)).exit).toBe(0)
    expect((await project.gate(MOCHA, { fails: { total: 'always' } })).exit).toBe(1)
  })

  test('a file that does not load blocks, even if the exit code is dropped', async () => {
    const result = await open({ cart: "require('./absent.js')" }).gate(`${MOCHA} || true`)
    expect([result.exit, problemsIn(result)]).toEqual([1, 'Mocha could not load the tests.'])
  })

  test('an uncaught exception that lands on another test in each run blocks', async () => {
    const project = open({
      cart: `const boom = () => new Promise(() => setImmediate(() => { throw new Error('stray') }))
        const isFirstRun = !has('first')
        it('first', () => { play('first'); return isFirstRun && boom() })
        it('second', () => isFirstRun || boom())`,
    })
    expect(problemsIn(await project.gate(MOCHA, { flags: RECORDED }))).toContain("no test's own: second")
  })

  test("Mocha's own retry is a recovery, and of two tests with one title the broken one blocks", async () => {
    const project = open({ cart: `${TOTAL}\nit('total', () => play('twin'))` })
    expect(await project.gate(`${MOCHA} --retries 1`, FLAKE)).toMatchObject({ exit: 0, counts: { recovered: 1 } })
    expect(project.attempts('total')).toBe(2)
    expect((await project.gate(MOCHA, { fails: { twin: 'always' } })).exit).toBe(1)
  })

  test('a Mocha that a test starts is no part of the run', async () => {
    const inner = `it('starts', (done) => {
      require('node:child_process').spawnSync('${MOCHA}', ['inner.js'])
      new (require('mocha').Mocha)({ reporter: 'min' }).addFile('inner.js').run(() => done())
    }).timeout(0)`
    const project = open({ cart: inner }, { 'inner.js': "it('inner', () => { throw new Error('no') })" })
    expect(await project.gate(MOCHA)).toMatchObject({ exit: 0, counts: { total: 1, passed: 1 } })
  })

  test('a test may stub fs', async () => {
    const project = open({
      cart: `const fs = require('node:fs'), { writeFileSync } = fs, calls = []
        before(() => { fs.writeFileSync = (...args) => calls.push(args) })
        after(() => { fs.writeFileSync = writeFileSync })
        it('a', () => {})
        it('b', () => require('node:assert').deepEqual(calls, []))`,
    })
    expect(await project.gate(MOCHA)).toMatchObject({ exit: 0, counts: { total: 2, passed: 2 } })
  })

  test('--dry-run and --version show no tests', async () => {
    const result = await open().gate(`${MOCHA} --version && ${MOCHA} --dry-run`)
    expect(result).toMatchObject({ exit: 1, counts: { total: 0 } })
  })

  test('gate stress repeats one test', async () => {
    const project = open()
    const stressed = await project.cli(['stress', 'cart total', '--times', '3', '--json', '--', MOCHA], {
      fails: { total: 2 },
    })
    expect([stressed.json(), project.attempts('login')]).toMatchObject([{ attempts: 3, failures: 1 }, 0])
  })
})
