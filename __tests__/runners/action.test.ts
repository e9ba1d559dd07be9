import { delimiter } from 'node:path'
import { inWorkflow } from '../support/action.ts'
import { hasTools, tools } from '../support/shop.ts'
import { describeIf } from '../support/tools.ts'

const FILES = {
  'pytest.ini': '[pytest]\npython_files = test_till.py\n',
  'conftest.py': "def pytest_addoption(parser):\n    for name in ('--dsn', '--realm'): parser.addoption(name)\n",
  'test_till.py': `import os

def test_total():
    with open('attempts', 'a') as file: file.write('x')
    assert os.environ['MARKS'][os.path.getsize('attempts') - 1:][:1] != 'F', 'timed out'
`,
}

const step = (workflow, event, marks, inputs) => {
  Object.assign(workflow.files, FILES)
  const env = { PATH: tools('', 'bin') + delimiter + process.env.PATH, MARKS: marks }
  return workflow[event](undefined, { env, inputs: { report: '', ...inputs } })
}

describeIf(hasTools(''))('a step that drives its runner', () => {
  test(
    'knows the flakes of a history that was made from reports',
    inWorkflow(async (workflow) => {
      const released = { run: 'pytest --junitxml=r.xml', report: 'r.xml', retries: 1, 'rerun-args': '-k {tests}' }
      expect((await step(workflow, 'push', 'F', released)).outputs).toMatchObject({ recovered: '1' })
      // A test that was no known flake would block at its second failure.
      expect(await step(workflow, 'pull', 'FF', { run: 'pytest' })).toMatchObject({
        exit: 0,
        outputs: { recovered: '1' },
      })
    }),
  )

  test(
    'annotates a break with a command, and keeps the values of its options out of the check',
    inWorkflow(async (workflow) => {
      const { exit, checks, log } = await step(workflow, 'pull', 'FF', {
        run: 'pytest --dsn a1-b2 --realm=c3.d4 -m "" --tb=short',
      })
      expect([exit, log]).toEqual([1, expect.stringContaining('Reproduce: pytest --dsn a1-b2 --realm=c3.d4')])
      expect(checks[0].output.annotations).toMatchObject([
        {
          path: 'test_till.py',
          start_line: 5,
          message: expect.stringContaining(
            "Reproduce: pytest --dsn '***' '--realm=***' -m '' --tb=short test_till.py::test_total",
          ),
        },
      ])
      expect(JSON.stringify(checks)).not.toMatch(/a1-b2|c3\.d4/)
    }),
  )

  test(
    "blocks on another runner's failure in a report on stdout that is cut off",
    inWorkflow(async (workflow) => {
      const run = 'pytest >&2; printf "1..2\\nnot ok 1 - signs in\\n"'
      expect(await step(workflow, 'pull', '', { run })).toMatchObject({
        exit: 1,
        outputs: { total: '2', blocking: '1' },
      })
    }),
  )
})
