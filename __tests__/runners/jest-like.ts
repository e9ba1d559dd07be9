import { shop } from '../support/shop.ts'

const PLAY = `const fs = require('fs')
const tally = (name) => process.env.TALLY + '/' + name
exports.isOn = (name) => fs.existsSync(tally(name))
/** Counts the attempt, and says whether it is to fail. */
exports.slips = (name) => {
  fs.appendFileSync(tally(name), '.')
  return exports.isOn(name + '.always') || exports.isOn(name + '.' + fs.statSync(tally(name)).size)
}
exports.play = (name) => {
  if (exports.slips(name)) throw new Error(name + ' broke')
}
`

/** The cart is the longer file, so both runners start with it. */
export const CART = `let isSpoiled = false
describe('cart', () => {
  it('total', () => play('total'))
  it('spoiler', () => { play('spoiler'); isSpoiled = isOn('spoiling') })
  it('victim', () => { play('victim'); if (isSpoiled) throw new Error('victim broke') })
})
`

export const RECORD = ['--record']
export const listing = (...tests) => ({ '.github/quarantine.yml': JSON.stringify({ quarantine_tests: tests }) })
export const outcomes = ({ tests }) => tests.map(({ name, outcome }) => `${name}: ${outcome}`).sort()
export const messages = ({ problems }) => problems.map(({ message }) => message).join('\n')

/** `header` gives a test file the runner's globals and those of `play.cjs`. `files` are in every project. */
export const opener =
  ({ packages, header, files: always }) =>
  (files = {}) => {
    const all = {
      'play.cjs': PLAY,
      'cart.test.js': CART,
      'user.test.js': "it('login', () => play('login'))",
      ...always,
    }
    const headed = Object.entries({ ...all, ...files }).map(([path, text]) => [
      path,
      path.endsWith('.test.js') ? `${header(`./${'../'.repeat(path.split('/').length - 1)}`)}\n${text}` : text,
    ])
    return shop(Object.fromEntries(headed), { packages, env: { npm_config_update_notifier: 'false' } })
  }

const FLAKE = { fails: { total: 1 }, flags: RECORD }
const PRICES = 'exports.price = () => {\n  return 1\n}\nexports.unused = () => {\n  return 2\n}\n'

/**
 * What Jest and Vitest have in common. `inCart` gives a test's name from its title in `describe('cart')`.
 * `threshold` gives the options that ask for that share of the functions of `prices.cjs`. `load` gives code that loads a module.
 */
export function coreRules({ open, command, inCart, threshold, load, bail, snapshotHeader }) {
  test("a flake recovers, alone and then in its file, with the user's own filter", async () => {
    const project = open()
    const result = await project.gate(`${command} -t 'total|victim|login' && touch deployed`, FLAKE)
    expect(result).toMatchObject({ exit: 0, counts: { recovered: 1, passed: 2, skipped: 1 } })
    expect(['total', 'spoiler', 'victim', 'login'].map(project.attempts)).toEqual([3, 0, 2, 1])
    expect(project.has('deployed')).toBe(true)
  })

  test("a flake's rerun counts toward the coverage threshold, and leaves the user's report alone", async () => {
    const cart = `it('total', async () => { play('total'); (${load('./prices.cjs')}).price() })`
    const project = open({ 'prices.cjs': PRICES, 'cart.test.js': cart })
    expect(await project.gate(`${command} ${threshold(50)}`, FLAKE)).toMatchObject({ exit: 0, problems: [] })
    expect(project.attempts('login')).toBe(1)
    expect(project.read('coverage/lcov.info')).toContain('FNH:0')

    const missed = await project.gate(`${command} ${threshold(60)} && touch deployed`, FLAKE)
    expect(missed).toMatchObject({ exit: 1, counts: { blocking: 0 } })
    expect([messages(missed), project.has('deployed')]).toEqual([expect.stringContaining('threshold'), false])
  })

  test("a flake's snapshots are not obsolete, unless it leaves them over when it passes", async () => {
    const project = open({
      'cart.test.js': `it('total', () => { expect(slips('total') ? 0 : 1).toMatchSnapshot(); play('late'); expect(2).toMatchSnapshot() })`,
    })
    const snapshots = (count) => ({
      '__snapshots__/cart.test.js.snap': `${snapshotHeader}\n${[1, 2, 3]
        .slice(0, count)
        .map((n) => `\nexports[\`total ${n}\`] = \`${n}\`;\n`)
        .join('')}`,
    })
    const given = { fails: { total: 1, late: 1 }, flags: RECORD }
    project.write(snapshots(2))
    expect(await project.gate(command, given)).toMatchObject({ exit: 0, counts: { recovered: 1 } })
    project.write(snapshots(3))
    const stale = await project.gate(command, given)
    expect([stale.exit, messages(stale)]).toEqual([1, expect.stringContaining('obsolete')])
  })

  test('a rerun finds its test in a shard', async () => {
    const project = open()
    const results = []
    for (const shard of ['1/2', '2/2'])
      results.push(await project.gate(`${command} --shard=${shard}`, { fails: { total: 1, login: 1 }, flags: RECORD }))
    expect(results).toMatchObject(Array(2).fill({ exit: 0, counts: { recovered: 1 } }))
    expect(results.map(({ counts }) => counts.total).sort()).toEqual([1, 3])
  })

  test('under fail-fast, a listed test is left out of its own file only', async () => {
    const project = open({
      'user.test.js': "describe('cart', () => { it('total', () => play('namesake')) })",
      ...listing({ classname: 'cart.test.js', name: inCart('total') }),
    })
    const broken = await project.gate(`${command} ${bail}`, { fails: { total: 'always', namesake: 'always' } })
    expect(broken).toMatchObject({ exit: 1, counts: { quarantined: 1, blocking: 1 } })
  })
}

export function furtherRules({ open, command, bin, bail, inCart, shuffled, isShuffled, twoProjects }) {
  test.each([
    ['npm test', {}],
    ['node_modules/.bin/pnpm test', { pnpm_config_verify_deps_before_run: 'false' }],
    [`npx ${bin}`, {}],
    ['make test', {}],
    ['npm run anew', {}],
  ])('a failure is settled behind %s', async (wrapper, env) => {
    const project = open({
      'package.json': JSON.stringify({ scripts: { test: bin, anew: `NODE_OPTIONS=--no-deprecation ${bin}` } }),
      Makefile: `test:\n\t${command}\n`,
      ...listing({ name: inCart('total') }),
    })
    const result = await project.gate(`${wrapper} && touch deployed`, { fails: { total: 1 }, env })
    expect([result.exit, result.counts.quarantined, project.has('deployed')]).toEqual([0, 1, true])
  })

  test.each([
    ['a failed afterAll', "it('login', () => {})\nafterAll(() => { throw new Error('no') })"],
    ['a file that does not load', "it('login', () => {"],
    ['a file with no tests', ''],
  ])('%s blocks beside a listed failure', async (_, user) => {
    const project = open({ 'user.test.js': user, ...listing({ name: inCart('total') }) })
    const result = await project.gate(`${command} && touch deployed`, { fails: { total: 'always' } })
    expect([result.exit, result.counts.quarantined, project.has('deployed')]).toEqual([1, 1, false])
  })

  test("after fail-fast, a test's pass in one project does not hide its break in the next", async () => {
    const project = open({
      ...twoProjects,
      'cart.test.js': "it('victim', () => play('victim'))\nit('total', () => play('total'))",
      ...listing({ name: 'total' }),
    })
    const run = (victim) =>
      project.gate(`${command} ${bail} cart`, { fails: { total: 'always', victim }, flags: RECORD })
    expect(await run([2, 3, 4, 5, 6, 7])).toMatchObject({ exit: 1, counts: { blocking: 1 } })
    expect((await run([])).exit).toBe(0)
  })

  test('a flaky beforeAll is settled as the tests that it held up', async () => {
    const project = open({ 'user.test.js': "beforeAll(() => play('login'))\nit('in', () => {})\nit('out', () => {})" })
    const flaky = await project.gate(command, { fails: { login: 1 }, flags: RECORD })
    expect(flaky).toMatchObject({ exit: 0, counts: { total: 5, recovered: 2 } })
  })

  test('a title is matched as text, and one that passes does not excuse its namesake', async () => {
    const project = open({
      'cart.test.js': "it.each(['a (b', 'c$ > [d]\\n'])(' row %s', (row) => play(row[0]))",
      'user.test.js': "it('twice', () => play('first'))\nit('twice', () => play('second'))",
    })
    const result = await project.gate(command, { fails: { c: 1, first: 'always' }, flags: RECORD })
    expect(result).toMatchObject({ exit: 1, counts: { recovered: 1, blocking: 1 } })
    expect([project.attempts('a'), project.attempts('c')]).toEqual([2, 3])
  })

  test('a rerun keeps the shuffled order', async () => {
    const cart = `for (const n of 'abcdefgh') it(n, () => { note(n); play(n) })
      const note = (n) => fs.appendFileSync('order', n)`
    const project = open({ 'cart.test.js': cart })
    const result = await project.gate(`${command} ${shuffled}`, { fails: { a: [1, 3] }, flags: RECORD })
    const order = project.read('order')
    expect([order.length, order.slice(9)]).toEqual([17, order.slice(0, 8)])
    expect(result.tests.find(({ name }) => name === 'a').reproduce).toMatch(isShuffled)
  })

  test('a runner that a test starts is no part of the run', async () => {
    const inner = `it('login', () => {
      if (process.env.INNER) throw new Error('inner')
      const run = child.spawnSync('${command} user', { shell: true, env: { ...process.env, INNER: '1' } })
      expect(run.status).toBe(1)
    })`
    expect(await open({ 'user.test.js': inner }).gate(command)).toMatchObject({
      exit: 0,
      counts: { total: 4, passed: 4 },
    })
  })

  test('gate stress repeats a test that is named with its file', async () => {
    const project = open({ 'user.test.js': "play('login')" })
    const args = ['stress', `cart.test.js > cart > total`, '--times', '3', '--json', '--', ...command.split(' ')]
    expect((await project.cli(args, { fails: { total: 2 } })).json()).toMatchObject({ attempts: 3, failures: 1 })
    expect(['total', 'victim', 'login'].map(project.attempts)).toEqual([3, 0, 0])
  })
}
