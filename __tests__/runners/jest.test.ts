import { hasTools } from '../support/shop.ts'
import { describeIf } from '../support/tools.ts'
import { CART, coreRules, furtherRules, listing, messages, opener, outcomes, RECORD } from './jest-like.ts'
import { sharedRules } from './rules.ts'

const command = 'node_modules/.bin/jest'
const inCart = (title) => `cart ${title}`
const FLAKE = { fails: { total: 1 }, flags: RECORD }
const LISTED = listing({ name: 'cart total' })

const configured = (config = {}) => ({
  'jest.config.js': `module.exports = ${JSON.stringify({ transform: {}, ...config })}`,
})

const jestIn = (packages, snapshotLink) => ({
  open: opener({
    packages,
    header: (root) =>
      `const { play, slips, isOn } = require('${root}play.cjs'), fs = require('fs'), child = require('child_process')`,
    files: configured(),
  }),
  command,
  inCart,
  bail: '--bail -i',
  load: (path) => `require('${path}')`,
  threshold: (functions) =>
    `--coverage --collectCoverageFrom=prices.cjs --coverageThreshold='${JSON.stringify({ global: { functions } })}'`,
  snapshotHeader: `// Jest Snapshot v1, ${snapshotLink}`,
})

const withTools = (suffix) => describeIf(hasTools('', suffix))

withTools('-npm-previous')('Jest 29', () => coreRules(jestIn('-npm-previous', 'https://goo.gl/fbAQLP')))

withTools('-npm')('Jest 30', () => {
  const current = jestIn('-npm', 'https://jestjs.io/docs/snapshot-testing')
  const { open } = current
  const nameOf = (name) => (name === 'login' ? name : inCart(name))

  sharedRules({ open, command, nameOf, failFast: `${command} ${current.bail}` })
  coreRules(current)
  const twoProjects = configured({ projects: [{ displayName: 'a' }, { displayName: 'b' }] })
  furtherRules({
    ...current,
    twoProjects,
    bin: 'jest',
    shuffled: '--randomize',
    isShuffled: /--randomize --seed=-?\d+/,
  })

  test("the user's output and reports are those of the first run", async () => {
    const project = open()
    const result = await project.gate(
      `${command} --reporters=default --reporters=jest-junit --json --outputFile=out.json`,
      FLAKE,
    )
    expect(result.exit).toBe(0)
    expect(result.output.match(/^Tests: .*/gm)).toEqual(['Tests:       1 failed, 3 passed, 4 total'])
    expect(JSON.parse(project.read('out.json'))).toMatchObject({ success: false, numFailedTests: 1, numPassedTests: 3 })
    expect(project.read('junit.xml')).toContain('tests="4" failures="1"')
  })

  test.each([
    ['a failed global teardown', { globalTeardown: './extra.js' }, "module.exports = () => { throw new Error('no') }"],
    ['an exit code that is set', { globalTeardown: './extra.js' }, 'module.exports = () => { process.exitCode = 4 }'],
    [
      "a reporter's error",
      { reporters: ['./extra.js'] },
      "module.exports = class { getLastError = () => new Error('no') }",
    ],
  ])('%s blocks beside a listed failure', async (_, config, extra) => {
    const project = open({ ...configured(config), 'extra.js': extra, ...LISTED })
    const result = await project.gate(`${command} && touch deployed`, { fails: { total: 'always' } })
    expect([result.exit, result.counts.quarantined, project.has('deployed')]).toEqual([1, 1, false])
  })

  test('a snapshot file with no test file blocks, though fail-fast never got to it', async () => {
    const project = open({ '__snapshots__/gone.test.js.snap': current.snapshotHeader, ...LISTED })
    const result = await project.gate(`${command} --bail cart`, { fails: { total: 'always' } })
    expect([result.exit, messages(result)]).toEqual([1, expect.stringContaining('obsolete')])
  })

  test.each(['--runInBand', '--workerIdleMemoryLimit=2GB'])('a test that exits is a crash, with %s', async (option) => {
    const project = open({ 'cart.test.js': CART.replace("play('spoiler')", 'process.exit(0)') })
    const crashed = await project.gate(`${command} ${option} && touch deployed`)
    expect([crashed.exit, project.has('deployed')]).toEqual([1, false])
    expect(outcomes(crashed)).toContain('cart spoiler: crashed')

    project.write(listing({ name: 'cart spoiler' }))
    expect(await project.gate(`${command} ${option}`)).toMatchObject({ exit: 0, counts: { passed: 3, quarantined: 1 } })
  })

  test('a rerun can take the port that a forced exit leaves open', async () => {
    const cart = `it('total', async () => {
      const server = require('net').createServer().listen(process.env.TALLY + '/socket')
      await require('events').once(server, 'listening')
      play('total')
    })`
    expect((await open({ 'cart.test.js': cart }).gate(`${command} -i --forceExit`, FLAKE)).exit).toBe(0)
  })

  test("Jest's own retries are attempts", async () => {
    const project = open({ 'cart.test.js': `jest.retryTimes(1)\n${CART}` })
    const result = await project.gate(command, FLAKE)
    expect(result.tests.find(({ name }) => name === 'cart total')).toMatchObject({
      outcome: 'recovered',
      message: 'Error: total broke',
    })
    expect([result.exit, project.attempts('total')]).toEqual([0, 2])
  })

  test("a break in one project is not excused by another's pass, and other projects are not set up again", async () => {
    const project = open({
      ...configured({
        projects: [
          ...[true, false].map((breaks) => ({
            displayName: `${breaks}`,
            globals: { breaks },
            testMatch: ['**/cart.test.js'],
          })),
          { testMatch: ['**/user.test.js'], globalSetup: './setup.js' },
        ],
      }),
      'setup.js': "module.exports = () => require('./play.cjs').play('setup')",
      'cart.test.js': "it('total', () => expect(breaks).toBe(false))",
    })
    expect(await project.gate(command)).toMatchObject({ exit: 1, counts: { blocking: 1 } })
    expect(project.attempts('setup')).toBe(1)
  })

  test('a Jest that runs no tests is no part of the run', async () => {
    const result = await open().gate(
      `${command} --version && ${command} --listTests && ${command} --showConfig && ${command}`,
    )
    expect(result).toMatchObject({ exit: 0, problems: [], counts: { total: 4 } })
  })
})
