import { join } from 'node:path'
import { inWorkflow } from '../support/action.ts'
import { ROOT } from '../support/files.ts'
import { fails, junit } from '../support/reports.ts'
import { callsIn, runner } from '../support/runner.ts'
import { tools } from '../support/shop.ts'
import { describeIf } from '../support/tools.ts'

const { GATE_WINDOWS } = process.env
const WINDOWS = { wrap: [process.execPath, join(ROOT, '__tests__/support/wine.cjs')], env: { GATE_WINDOWS } }

describeIf(GATE_WINDOWS)('the action in Windows Node, under Wine', () => {
  test.each(['v1', 'v2'])('cache %s: a flake is saved, restored and forgiven', (cache) =>
    inWorkflow(async (workflow) => {
      const options = { ...WINDOWS, cache, inputs: { report: 'out\\report' } }
      const push = await workflow.push({ test_b: fails(undefined, { tag: 'flakyFailure' }) }, options)
      expect([push.commands, workflow.github.entries.map(({ key }) => key)]).toEqual([
        [],
        [expect.stringMatching(/windows/i)],
      ])
      expect(await workflow.pull({ test_b: fails() }, options)).toMatchObject({
        exit: 0,
        outputs: { quarantined: '1' },
      })
    })(),
  )

  test(
    'an evicted history comes back from its backup',
    inWorkflow(async (workflow) => {
      await workflow.push({ test_b: fails(undefined, { tag: 'flakyFailure' }) }, WINDOWS)
      Object.assign(workflow.github, { entries: [] }).artifacts.mayRead = true
      expect(await workflow.pull({ test_b: fails() }, WINDOWS)).toMatchObject({
        exit: 0,
        outputs: { quarantined: '1' },
      })
    }),
  )

  test.each(['price{1,2}', "it's", '/api/users', 'adds\\s"two"', '*'])('a rerun gets the name %s intact', (name) =>
    inWorkflow(async (workflow) => {
      Object.assign(workflow.files, runner(junit({ [name]: fails() }), ...Array(2).fill(junit({ [name]: 'pass' }))))
      const inputs = { run: "node runner.cjs 'a\\\\b'", report: 'junit.xml', retries: 1, 'rerun-args': '{tests}' }
      const { exit, job } = await workflow.pull(undefined, { ...WINDOWS, inputs })
      expect([callsIn(job.workspace), exit]).toEqual([[['a\\\\b'], ['a\\\\b', name], ['a\\\\b']], 0])
    })(),
  )

  test.each([
    ['Mocha', `node 'Z:${tools('-npm', 'node_modules/mocha/bin/mocha.js')}'`, 'globalThis'],
    ['node:test', 'node --test', "require('node:test')"],
  ])('%s is driven', (_, run, source) =>
    inWorkflow(async (workflow) => {
      workflow.files['test/cart.test.js'] = `const fs = require('node:fs')
${source}.it('totals', () => {
  fs.appendFileSync('attempts', 'x')
  if (fs.statSync('attempts').size === 1) throw new Error('timed out')
})`
      expect(await workflow.pull(undefined, { ...WINDOWS, inputs: { run, report: '' } })).toMatchObject({
        exit: 0,
        outputs: { total: '1', recovered: '1' },
      })
    })(),
  )

  test(
    'an exclusion ignores letter case, as a pattern does',
    inWorkflow(async (workflow) => {
      Object.assign(workflow.files, { 'target/a.xml': junit({ a: 'pass' }), 'target/old/b.xml': junit({ b: fails() }) })
      const inputs = { report: 'TARGET\\**\\*.xml\n!TARGET\\Old\\*.XML' }
      expect(await workflow.pull(undefined, { ...WINDOWS, inputs })).toMatchObject({
        exit: 0,
        outputs: { passed: '1' },
      })
    }),
  )
})
