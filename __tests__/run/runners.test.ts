import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { cli } from '../support/cli.ts'
import { folderWith, ROOT, testdata, writeFiles } from '../support/files.ts'
import { listing } from '../support/reports.ts'
import { describeIf, pathOf } from '../support/tools.ts'

const DEBIAN_MAVEN = '/usr/share/maven-repo'
const installed = (path) => join(ROOT, 'node_modules', path)

/** In each project, one test is steady, and others with awkward names fail at their first try only. */
const RUNNERS = {
  go: { isHere: pathOf('go'), recovered: 7, command: ['go', 'test', '-json', './...'] },
  pytest: { isHere: pathOf('pytest'), recovered: 6, report: 'junit.xml', command: ['pytest', '--junitxml=junit.xml'] },
  jest: {
    isHere: true,
    recovered: 6,
    report: 'junit.xml',
    command: [process.execPath, installed('jest/bin/jest.js'), `--reporters=${installed('jest-junit')}`],
  },
  vitest: {
    isHere: true,
    recovered: 6,
    report: 'junit.xml',
    command: [
      process.execPath,
      installed('vitest/vitest.mjs'),
      'run',
      '--globals',
      '--reporter=junit',
      '--outputFile=junit.xml',
    ],
  },
  maven: {
    isHere: existsSync(`${DEBIAN_MAVEN}/org/apache/maven/plugins/maven-surefire-plugin/2.22.3`),
    recovered: 6,
    report: 'target/surefire-reports',
    command: ['mvn', '-o', '-B', `-Dmaven.repo.local=${DEBIAN_MAVEN}`, '-DforkCount=0', 'test'],
  },
  nextest: {
    isHere: pathOf('cargo-nextest') && pathOf('cargo'),
    recovered: 3,
    report: 'target/nextest/default/junit.xml',
    command: ['cargo', 'nextest', 'run', '--offline'],
  },
}

function copyOf(project) {
  const cwd = folderWith()
  cpSync(testdata('projects', project), cwd, { recursive: true })
  return cwd
}

for (const [name, { isHere, recovered, report, command }] of Object.entries(RUNNERS)) {
  describeIf(isHere)(`the real ${name}`, () => {
    test.each(['--drive', '--no-drive'])('with %s, reruns every failed test, whatever its name', async (mode) => {
      const options = [mode, ...(report ? ['--report', report, '--rerun-args', name] : [])]
      const { json } = await cli(copyOf(name), ['run', '--json', '--retries', '1', ...options, '--', ...command], {
        LC_ALL: 'C.UTF-8',
      })
      expect(json()).toMatchObject({ verdict: 'pass', counts: { recovered, failed: 0, skipped: 0 }, problems: [] })
    })
  })
}

describeIf(RUNNERS.go.isHere)('the real go', () => {
  test.each(['--drive', '--no-drive'])(
    'with %s, a break behind a listed subtest that crashes is found',
    async (mode) => {
      const cwd = copyOf('go')
      const run = async (env, ...options) =>
        (await cli(cwd, ['run', '--json', mode, ...options, '--', ...RUNNERS.go.command], env)).json()
      await run({}, '--record', '--retries', '1')
      writeFiles(cwd, { '.github/quarantine.yml': listing('TestTill/opens') })
      const env = { SHOP_CRASHES: '1', SHOP_BREAKS: '1' }
      expect(await run(env, '--retries', '0')).toMatchObject({ verdict: 'pass', counts: { crashed: 1, notRun: 2 } })
      const { tests, counts } = await run(env, '--retries', '1')
      expect([tests.filter(({ blocks }) => blocks).map(({ name }) => name), counts.notRun]).toEqual([
        ['TestTill/counts_(a+b)'],
        0,
      ])
    },
  )
})
