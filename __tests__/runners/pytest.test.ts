import { join } from 'node:path'
import { junit } from '../support/reports.ts'
import { hasTools, shop, tools } from '../support/shop.ts'
import { describeIf } from '../support/tools.ts'
import { sharedRules } from './rules.ts'

const FILES = {
  'pytest.ini': '[pytest]\npythonpath = .\n',
  'steps.py': `import os
ran = set()

def step(name):
    path = os.path.join(os.environ['TALLY'], name)
    with open(path, 'a') as file:
        file.write('x')
    marked = lambda mark: os.path.exists(f'{path}.{mark}')
    attempt = os.path.getsize(path)
    ran.add(name)
    if marked(f'kills-{attempt}'):
        os._exit(3)
    spoiled = name == 'victim' and 'spoiler' in ran and os.path.exists(os.path.join(os.environ['TALLY'], 'spoiling'))
    assert not (spoiled or marked(attempt) or marked('always')), f'{name} broke'
`,
  'prices.py': 'def total():\n    a = 1\n    b = 2\n    return a + b\n',
  'tests/test_cart.py': `import prices
from steps import step

def test_total():
    step('total')
    assert prices.total() == 3

def test_spoiler(): step('spoiler')
def test_victim(): step('victim')
`,
  'tests/test_user.py': "from steps import step\n\ndef test_login(): step('login')\n",
}
const FLAKE = { fails: { total: 1 } }
const opener =
  (bins) =>
  (more = {}) =>
    shop({ ...FILES, ...more }, { bins })
const open = opener([''])
const nameOf = (name) => `test_${name}`
const named = ({ tests }) => tests.map(({ suite, name, outcome, message }) => [suite, name, outcome, message]).sort()

describeIf(hasTools('', '-previous'))('pytest', () => {
  describe('9', () => sharedRules({ open, nameOf, command: 'pytest', failFast: 'pytest -x' }))
  describe('8', () => sharedRules({ open: opener(['-previous']), nameOf, command: 'pytest', failFast: 'pytest -x' }))
  describe('under xdist', () =>
    sharedRules({ open, nameOf, command: 'pytest -n 2 --dist loadfile', failFast: 'pytest -n 1 -x' }))

  test.each([
    ['python -m pytest', {}],
    ['PYTHONPATH=tests pytest', {}],
    ['make test', { Makefile: 'test:\n\tpytest\n' }],
    ['uv run --offline --no-project pytest', {}],
    [
      'poetry run pytest',
      { 'pyproject.toml': '[tool.poetry]\npackage-mode = false\n', 'poetry.toml': '[virtualenvs]\ncreate = false\n' },
    ],
    [
      'tox -e py',
      {
        'tox.ini':
          '[tox]\nno_package = true\n[testenv]\nsystem_site_packages = true\npass_env = TALLY\ncommands = python -m pytest\n',
      },
    ],
  ])('a flake is settled behind %s', async (command, files) => {
    expect(await open(files).gate(command, FLAKE)).toMatchObject({ exit: 0, counts: { total: 4, recovered: 1 } })
  })

  test('names, outcomes and messages are those of its own JUnit report', async () => {
    const project = open({
      'tests/deep/test_kinds.py': `import pytest

@pytest.fixture
def broken(): raise OSError('no database')

class TestKinds:
    @pytest.mark.parametrize('kind', ['a b', 'c.d::e[f]'])
    def test_kind(self, kind): assert kind == 'a b'
    def test_set_up(self, broken): pass

@pytest.mark.xfail
def test_expected(): assert False
@pytest.mark.xfail(strict=True)
def test_unexpected(): pass
@pytest.mark.skip
def test_skipped(): pass
`,
      'tests/test_optional.py': "import pytest\npytest.importorskip('absent')\n",
    })
    const driven = await project.gate('pytest --junitxml out.xml', { flags: ['--retries', '0'] })
    expect(driven.counts).toMatchObject({ total: 11, failed: 3, errored: 1, skipped: 3 })
    expect(named(driven)).toEqual(named((await project.cli(['check', '--json', 'out.xml'])).json()))
  })

  test.each([
    ['9', [''], ''],
    ['9 under xdist', [''], '-n 2'],
    ['8', ['-previous'], ''],
  ])("on %s, a rerun's coverage counts, and the report stays the first attempt's", async (_, bins, spread) => {
    const project = opener(bins)({ 'unused.py': 'a = 1\n' })
    const command = (source) => `pytest ${spread} --cov ${source} --cov-fail-under 100 --junitxml out.xml`
    expect(await project.gate(command('prices'), FLAKE)).toMatchObject({ exit: 0, counts: { recovered: 1 } })
    expect(project.read('out.xml')).toMatch(/failures="1" skipped="0" tests="4"/)
    expect(project.bare('ls -a').output.match(/\.coverage.*/g)).toEqual(['.coverage'])
    expect(await project.gate(command('.'), FLAKE)).toMatchObject({ exit: 1, problems: [{ kind: 'exit-status' }] })
  })

  test.each([
    ['a file that does not load', { 'tests/test_bad.py': 'import absent\n' }, 'failed to load'],
    ['a conftest.py that does not load', { 'conftest.py': 'import absent\n' }, 'could not load its configuration'],
    [
      'pytest.exit',
      { 'tests/test_z.py': "import pytest\ndef test_z(): pytest.exit('gone', 0)\n" },
      'stopped early: gone',
    ],
  ])('%s blocks', async (_, files, words) => {
    const { exit, tests, problems } = await open(files).gate('pytest || true', FLAKE)
    expect([exit, JSON.stringify([tests, problems])]).toEqual([1, expect.stringContaining(words)])
  })

  test('a test that kills pytest is settled afterwards, and excuses only the last command', async () => {
    const project = open()
    const fails = { total: 'kills-1' }
    expect(await project.gate('pytest', { fails })).toMatchObject({ exit: 0, counts: { passed: 3, recovered: 1 } })
    expect((await project.gate('pytest', { fails: { ...fails, login: 'always' } })).exit).toBe(1)
    expect((await project.gate('pytest && true', { fails })).problems[0].message).toContain('before its last command')
  })

  test('a test that kills its worker is settled in time', async () => {
    const result = await open().gate('pytest -n 2 && true', { fails: { total: 'kills-1' } })
    expect(result).toMatchObject({ exit: 0, counts: { passed: 3, recovered: 1 } })
  })

  test('the tests see no trace of Gate, so a pytest that one starts is not driven', async () => {
    const project = open({
      'inner/check.py': 'def test_inner(): assert False\n',
      'tests/test_tool.py': `import os, subprocess
def test_tool():
    assert subprocess.run(['pytest', 'inner/check.py']).returncode == 1
    assert [value for value in os.environ.values() if '/dist/shims/' in value or 'dist/pytest' in value] == []
`,
    })
    expect(await project.gate('pytest')).toMatchObject({ exit: 0, counts: { total: 5 } })
  })

  test.each([
    ['is out of sight', `${tools('', 'bin/python')} -I -m pytest || true`, {}],
    ['is too old', 'python -c "import pytest; pytest.__version__ = \'6.2.5\'; pytest.main()"', {}],
    ['only lists its tests', 'pytest --collect-only', {}],
  ])('a pytest that %s fails closed, and names report', async (_, command) => {
    const { exit, problems } = await open().gate(command)
    expect([exit, problems.map(({ message }) => message)]).toEqual([
      1,
      [expect.stringContaining('name that in report')],
    ])
  })

  test("with a report, the names are the report's, and the runner is still driven", async () => {
    const project = open()
    const result = await project.gate('pytest --junitxml out.xml --junit-prefix shop && true', {
      ...FLAKE,
      flags: ['--report', 'out.xml'],
    })
    expect(result).toMatchObject({ exit: 0, counts: { total: 4, recovered: 1 } })
    expect(result.tests[0]).toMatchObject({ suite: 'shop.tests.test_cart', outcome: 'recovered' })
  })

  test('gate rerun and the list take a node id', async () => {
    const project = open({ 'list.yml': 'quarantine_tests:\n  - name: tests/test_user.py::test_login\n' })
    const fails = { total: 'always', login: 'always' }
    expect((await project.gate('pytest', { fails, flags: ['--quarantine', 'list.yml'] })).counts).toMatchObject({
      quarantined: 1,
      blocking: 1,
    })
    expect((await project.cli(['rerun', '--test', 'tests/test_cart.py::test_total'])).exit).toBe(0)
    expect(['total', 'victim', 'login'].map(project.attempts)).toEqual([1, 0, 0])
  })

  test('gate stress groups the failures of one test, and does not go on with the script', async () => {
    const project = open()
    const stress = (name, fails) =>
      project.cli(['stress', name, '--times', '5', '--json', '--', 'sh', '-c', 'pytest && touch deployed'], { fails })
    expect((await stress('tests/test_cart.py::test_total', { total: [2, 4] })).json()).toMatchObject({
      attempts: 5,
      failures: 2,
      signatures: [{ failures: 2, message: expect.stringContaining('total broke') }],
    })
    expect([project.attempts('total'), project.attempts('login'), project.has('deployed')]).toEqual([5, 0, false])
    expect(await stress('test_typo')).toMatchObject({ exit: 2, stderr: expect.stringContaining('no test "test_typo"') })
  })

  describe('after 100 clean runs', () => {
    let project
    beforeAll(async () => {
      const line = (run) => JSON.stringify({ report: 'clean.xml', commit: String(run).padStart(40, 'a') })
      project = open({
        'clean.xml': junit({ test_total: 'pass', test_spoiler: 'pass', test_victim: 'pass' }, 'tests.test_cart'),
        'runs.jsonl': Array.from({ length: 100 }, (_, run) => line(run)).join('\n'),
      })
      await project.cli(['replay', join(project.folder, 'runs.jsonl')])
    })

    test('a test that fails again and again was made flaky, and one slip is forgiven', async () => {
      const worse = await project.gate('pytest && touch deployed', { fails: { total: [1, 5, 6] } })
      expect([worse.exit, worse.tests[0].reason, project.has('deployed')]).toEqual([
        1,
        expect.stringContaining('made it flaky: it failed 2 of 3 further attempts, against 0 of its last 100 runs'),
        false,
      ])
      expect((await project.gate('pytest', { fails: { total: [1, 5] } })).exit).toBe(0)
    })

    test('a new test may not fail twice', async () => {
      expect((await project.gate('pytest', { fails: { login: [1, 7] } })).exit).toBe(1)
    })

    test('repeat-new blocks mixed results, and warns of a test that passes only once', async () => {
      const repeated = (login) => project.gate('pytest && true', { fails: { login }, flags: ['--repeat-new', '3'] })
      expect([(await repeated([])).exit, project.attempts('login'), project.attempts('total')]).toEqual([0, 4, 1])
      expect(await repeated([3])).toMatchObject({ exit: 1, problems: [], counts: { blocking: 1 } })
      expect(await repeated([2, 3, 4])).toMatchObject({ exit: 0, problems: [{ kind: 'rerun', blocks: false }] })
    })
  })
})
