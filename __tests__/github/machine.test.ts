import { execFileSync, spawnSync } from 'node:child_process'
import { chmodSync, existsSync, rmSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { inWorkflow } from '../support/action.ts'
import { cli } from '../support/cli.ts'
import { commitAll, folderWith, git } from '../support/files.ts'
import { fails, junit, listing, many } from '../support/reports.ts'
import { testOnPosix } from '../support/tools.ts'

const GREEN = { test_a: 'pass', test_b: 'pass' }
const RED = { ...GREEN, test_b: fails() }
const LIST = '.github/quarantine.yml'
const scenario = (name, body) => testOnPosix(name, inWorkflow(body))

/** No file can grow past this many blocks of 512 bytes. */
const diskOf = (blocks) => ({ wrap: ['sh', '-c', `trap '' XFSZ; ulimit -f ${blocks}; exec "$@"`, 'sh'] })

scenario('with no room for the result file, the verdict and the outputs stand', async (workflow) => {
  const tests = many(3000, 'test', 'pass')
  expect(await workflow.pull(tests, diskOf(100))).toMatchObject({
    exit: 0,
    outputs: { verdict: 'pass', 'result-file': '' },
    commands: [expect.stringContaining('Cannot write the result file')],
  })
  expect((await workflow.pull({ ...tests, ...RED }, diskOf(100))).exit).toBe(1)
})

scenario('with no room at all, a report on stdout is still read whole', async (workflow) => {
  const run = (last) =>
    workflow.push(undefined, {
      ...diskOf(0),
      inputs: { report: '', run: `echo 1..2; echo ok; seq -f '# %g' 50000; echo '${last}'` },
    })
  const [green, red] = [await run('ok'), await run('not ok')]
  expect([green.exit, red.exit, green.checks[0].conclusion]).toEqual([0, 1, 'success'])
  expect(green.log).not.toMatch(/Gate failed|\n {4}at /)
})

testOnPosix('gate run gives its verdict where it cannot write', async () => {
  const cwd = folderWith({ 'green.xml': junit(GREEN) })
  symlinkSync('no/such/folder', join(cwd, '.gate'))
  expect(await cli(cwd, ['run', '--record', '--', 'cat', 'green.xml'])).toMatchObject({
    exit: 0,
    stderr: expect.stringMatching(/^gate: Cannot write .*gate rerun[^\n]*\n$/),
  })
})

describe('a quarantine file that a sparse checkout leaves out', () => {
  function sparseJob(workflow) {
    workflow.files[LIST] = listing('test_b')
    const job = workflow.job({ event: 'pull_request' })
    commitAll(job.workspace)
    git(job.workspace, 'sparse-checkout', 'set', '--cone', 'tests')
    expect(existsSync(join(job.workspace, LIST))).toBe(false)
    return job
  }

  scenario('is read from git', async (workflow) => {
    for (const inputs of [{}, { quarantine: `./${LIST}` }])
      expect((await workflow.step(sparseJob(workflow), RED, { inputs })).exit).toBe(0)
  })

  scenario('blocks by name if git does not have it', async (workflow) => {
    const job = sparseJob(workflow)
    const blob = git(job.workspace, 'rev-parse', `HEAD:${LIST}`)
    rmSync(join(job.workspace, '.git/objects', blob.slice(0, 2), blob.slice(2)))
    expect((await workflow.step(job, RED)).result.problems).toMatchObject([
      { blocks: true, message: expect.stringMatching(/quarantine\.yml: the sparse checkout/) },
    ])
  })
})

scenario('a git that refuses the checkout never gets a commit recorded unverified', async (workflow) => {
  const refusing = folderWith({ git: '#!/bin/sh\necho "fatal: detected dubious ownership" >&2; exit 128' })
  chmodSync(join(refusing, 'git'), 0o755)
  const isSaved = async (prepare) => {
    const job = workflow.job()
    const GITHUB_SHA = prepare(job.workspace, commitAll(job.workspace)) || job.commit
    return (await workflow.step(job, GREEN, { env: { GITHUB_SHA, PATH: refusing + delimiter + process.env.PATH } }))
      .result.history.saved
  }
  expect([
    await isSaved((_, head) => head),
    await isSaved((folder, head) => git(folder, 'checkout', '-q', '--detach') + head),
    await isSaved(() => ''),
    await isSaved((folder, head) => git(folder, 'pack-refs', '--all') + head),
  ]).toEqual([true, true, false, false])
})

;(process.getuid?.() === 0 ? testOnPosix : test.skip)(
  "a checkout that belongs to another user, as a container's does, is still read through git",
  inWorkflow(async (workflow) => {
    const job = workflow.job()
    const GITHUB_SHA = commitAll(job.workspace)
    git(job.workspace, 'pack-refs', '--all')
    execFileSync('chown', ['-R', '1001', job.workspace])
    expect(spawnSync('git', ['status'], { cwd: job.workspace, env: { PATH: process.env.PATH } }).status).toBe(128)
    expect((await workflow.step(job, GREEN, { env: { GITHUB_SHA } })).result.history.saved).toBe(true)
  }),
)
