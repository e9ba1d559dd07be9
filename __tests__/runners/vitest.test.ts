import { hasTools, shop } from '../support/shop.ts'
import { describeIf } from '../support/tools.ts'
import { CART, coreRules, furtherRules, listing, messages, opener, RECORD } from './jest-like.ts'
import { sharedRules } from './rules.ts'

const command = 'node_modules/.bin/vitest run'
const inCart = (title) => `cart > ${title}`
const FLAKE = { fails: { total: 1 }, flags: RECORD }
const LISTED = listing({ name: 'cart > total' })

/** `node_modules` is shared between projects, and Vitest sorts files by what it has cached there. */
const configured = (test = {}) => ({
  'vitest.config.mjs': `export default ${JSON.stringify({ cacheDir: '.cache', test: { globals: true, ...test } })}`,
})

const vitestIn = (packages) => ({
  open: opener({
    packages,
    header: (root) =>
      `import { play, slips, isOn } from '${root}play.cjs'; import fs from 'fs'; import child from 'child_process'`,
    files: configured(),
  }),
  command,
  inCart,
  bail: '--bail=1 --no-file-parallelism',
  load: (path) => `await import('${path}')`,
  threshold: (functions) =>
    `--coverage --coverage.include=prices.cjs --coverage.reporter=lcovonly --coverage.thresholds.functions=${functions}`,
  snapshotHeader: '// Vitest Snapshot v1, https://vitest.dev/guide/snapshot.html',
})

function ownRules({ open }) {
  test("names and messages are those of Vitest's JUnit report, which is the first run's", async () => {
    const project = open({
      'deep/kinds.test.js':
        "describe('a', () => describe('b', () => it('c', () => expect({ n: 1 }).toEqual({ n: 2 }))))",
    })
    const driven = await project.gate(`${command} --reporter=junit --outputFile=junit.xml`)
    const read = (await project.cli(['check', '--json', 'junit.xml'])).json()
    const rows = ({ tests }) =>
      tests.map(({ suite, name, outcome, message, line }) => [suite, name, outcome, message, line]).sort()
    expect(rows(driven)).toEqual(rows(read))
    expect(driven.counts).toMatchObject({ total: 5, blocking: 1 })
  })

  test('without isolation, a break that needs another file blocks', async () => {
    const project = open({
      'cart.test.js': `${CART}\nglobalThis.isSpoiled = true`,
      'user.test.js': "it('login', () => { play('login'); expect(globalThis.isSpoiled).toBe(undefined) })",
    })
    const result = await project.gate(`${command} --no-isolate --no-file-parallelism`)
    expect([result.exit, project.attempts('login')]).toEqual([1, 3])
  })
}

test('a Vitest that is too old runs as it would, and Gate asks for a report', async () => {
  const project = shop({ 'vitest/package.json': '{ "version": "2.1.9" }', 'vitest/vitest.mjs': "console.log('ran')" })
  const result = await project.gate(['node', 'vitest/vitest.mjs'])
  expect([result.exit, result.output]).toEqual([1, expect.stringContaining('ran')])
  expect(messages(result)).toMatch(/version 2\.1\.9 is older than 3.*report/)
})

const withTools = (suffix) => describeIf(hasTools('', suffix))

withTools('-npm-previous')('Vitest 4', () => {
  coreRules(vitestIn('-npm-previous'))
  ownRules(vitestIn('-npm-previous'))
})

withTools('-npm')('Vitest 5', () => {
  const current = vitestIn('-npm')
  const { open } = current
  const nameOf = (name) => (name === 'login' ? name : inCart(name))

  sharedRules({ open, command, nameOf, failFast: `${command} ${current.bail}` })
  coreRules(current)
  ownRules(current)
  const twoProjects = configured({ projects: ['a', 'b'].map((name) => ({ test: { name, globals: true } })) })
  furtherRules({
    ...current,
    twoProjects,
    bin: 'vitest',
    shuffled: '--sequence.shuffle.tests',
    isShuffled: /--sequence.seed=\d+/,
  })

  const withSetUp = (code) => ({ ...configured({ globalSetup: './setup.mjs' }), 'setup.mjs': code })
  test.each([
    ['an unhandled rejection', { 'user.test.js': "it('login', () => { Promise.reject(new Error('no')) })" }],
    ['a killed worker', { 'user.test.js': "it('login', () => process.kill(process.pid, 'SIGKILL'))" }],
    ['an exit code from the global set-up', withSetUp('export const setup = () => { process.exitCode = 1 }')],
    ['an exit code from the global teardown', withSetUp('export const teardown = () => { process.exitCode = 1 }')],
  ])('%s blocks beside a listed failure', async (_, files) => {
    const project = open({ ...files, ...LISTED })
    const result = await project.gate(`${command} && touch deployed`, { fails: { total: 'always' } })
    expect([result.exit, result.counts.quarantined, project.has('deployed')]).toEqual([1, 1, false])
  })

  test("Vitest's own retries are attempts", async () => {
    const project = open()
    const result = await project.gate(`${command} --retry=1`, FLAKE)
    expect([result.exit, result.counts.recovered, project.attempts('total')]).toEqual([0, 1, 2])
  })

  test("a break in one project is not excused by another's pass, and other projects are not set up again", async () => {
    const projects = [
      ...['yes', 'no'].map((name) => ({ name, env: { BREAKS: name }, include: ['cart.test.js'] })),
      { name: 'user', include: ['user.test.js'], globalSetup: './setup.mjs' },
    ]
    const project = open({
      ...configured({ projects: projects.map((test) => ({ test: { globals: true, ...test } })) }),
      'setup.mjs': "import { play } from './play.cjs'\nexport const setup = () => play('setup')",
      'cart.test.js': "it('total', () => expect(process.env.BREAKS).toBe('no'))",
    })
    expect(await project.gate(command)).toMatchObject({ exit: 1, counts: { blocking: 1 } })
    expect(project.attempts('setup')).toBe(1)
  })

  test('a Vitest that runs no tests is no part of the run', async () => {
    const result = await open().gate(`npx vitest --version && npx vitest list && ${command}`)
    expect(result).toMatchObject({ exit: 0, problems: [], counts: { total: 4 } })
  })
})
