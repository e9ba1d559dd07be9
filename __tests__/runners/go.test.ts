import { hasTools, shop, tools } from '../support/shop.ts'
import { describeIf } from '../support/tools.ts'
import { sharedRules } from './rules.ts'

const testFile = (name, body, imports = '') =>
  `package ${name}\n\nimport ("testing"; "example.com/shop/steps"; ${imports})\n\n${body}\n`
const FILES = {
  'go.mod': 'module example.com/shop\n\ngo 1.22\n',
  'steps/steps.go': `package steps

import ("fmt"; "os"; "path/filepath"; "testing")

var Ran = map[string]bool{}

func Marked(name string) bool {
	_, err := os.Stat(filepath.Join(os.Getenv("TALLY"), name))
	return err == nil
}

func Step(t *testing.T, name string) {
	t.Helper()
	file, _ := os.OpenFile(filepath.Join(os.Getenv("TALLY"), name), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	file.WriteString("x")
	info, _ := file.Stat()
	Ran[name] = true
	if Marked(fmt.Sprint(name, ".panics-", info.Size())) || Marked(name+".panics") {
		panic(name + " broke")
	}
	if Marked(fmt.Sprint(name, ".", info.Size())) || Marked(name+".always") || name == "victim" && Ran["spoiler"] && Marked("spoiling") {
		t.Fatal(name + " broke")
	}
}
`,
  'cart/cart.go': 'package cart\n\nfunc Total() int { return 3 }\n',
  'cart/cart_test.go': testFile(
    'cart',
    `func TestTotal(t *testing.T) { steps.Step(t, "total"); Total() }
func TestSpoiler(t *testing.T) { steps.Step(t, "spoiler") }
func TestVictim(t *testing.T) { steps.Step(t, "victim") }`,
  ),
  'user/user_test.go': testFile('user', 'func TestLogin(t *testing.T) { steps.Step(t, "login") }'),
}
const TABLE = {
  'tax/tax_test.go': testFile(
    'tax',
    `func TestRates(t *testing.T) {
	fmt.Println("printed")
	t.Log("logged")
	for _, name := range []string{"low", "high"} {
		t.Run(name+" (a+b)", func(t *testing.T) { t.Log("inside"); steps.Step(t, name) })
	}
}`,
    '"fmt"',
  ),
}
const LEAK_CHECK = {
  'cart/main_test.go': testFile(
    'cart',
    'func TestMain(m *testing.M) {\n\tcode := m.Run()\n\tif code == 0 && steps.Marked("leaking") { code = 1 }\n\tos.Exit(code)\n}',
    '"os"',
  ),
}
const FLAKE = { fails: { total: 1 } }
const listing = (name) => ({ '.github/quarantine.yml': `quarantine_tests:\n  - name: ${name}\n` })
const opener =
  (bins) =>
  (more = {}) =>
    shop({ ...FILES, ...more }, { bins, env: { CGO_ENABLED: '0', GOFLAGS: '-trimpath', GOTOOLCHAIN: 'local' } })
const open = opener([''])
const rules = {
  nameOf: (name) => `Test${name[0].toUpperCase()}${name.slice(1)}`,
  command: 'go test ./...',
  failFast: 'go test -failfast -p 1 ./...',
}

describeIf(hasTools('', '-previous'))('go test', () => {
  describe('1.26', () => sharedRules({ open, ...rules }))
  describe('1.25', () => sharedRules({ open: opener(['-previous']), ...rules }))

  test.each([
    ['make test', { Makefile: 'test:\n\tgo vet ./...\n\tgo test $$(go list ./...)\n' }],
    [`${tools('', 'bin/go')} test ./...`, {}],
    ['go test -C cart . ../user -timeout 1m', {}],
    ['go test -json ./...', {}],
    ['go test -shuffle=on ./... -args -test.v', {}],
  ])('a flake is settled under %s', async (command, files) => {
    const result = await open(files).gate(`${command} && true`, FLAKE)
    expect(result).toMatchObject({ exit: 0, counts: { total: 4, recovered: 1 } })
  })

  test.each(['./...', '-cover ./...', '-C tax'])('the console reads as that of go test %s', async (args) => {
    const project = open(TABLE)
    const lines = ({ output }) => output.replace(/\d+\.\d+s/g, '0s').split('\n')
    for (const fails of [{}, { high: 'always', total: 'always' }]) {
      const command = `go test ${args} -count=1`
      expect(lines(await project.gate(command, { fails, flags: ['--retries', '0'] }))).toEqual(
        lines(project.bare(command, { fails })),
      )
    }
  })

  test('a subtest is rerun without its siblings, and clears its parent', async () => {
    const project = open(TABLE)
    const result = await project.gate('go test ./tax && true', { fails: { high: 1 } })
    expect([result.exit, project.attempts('high'), project.attempts('low')]).toEqual([0, 3, 2])
    const broken = await project.gate('go test ./tax', { fails: { high: 'always' } })
    expect(broken.tests.filter(({ blocks }) => blocks).map(({ reproduce }) => reproduce)).toEqual([
      String.raw`go test -count=1 -run '^TestRates$/^high_\(a\+b\)$' example.com/shop/tax`,
    ])
  })

  test('TestMain decides, beside a flake and beside a listed failure', async () => {
    const exits = []
    for (const [files, fails] of [
      [{}, { total: 1 }],
      [listing('TestTotal'), { total: 'always' }],
    ]) {
      const project = open({ ...LEAK_CHECK, ...files })
      for (const switches of [[], ['leaking']])
        exits.push((await project.gate('go test ./...', { fails, switches })).exit)
    }
    expect(exits).toEqual([0, 1, 0, 1])
  })

  test('the tests after a panic run, whether it recovers or is listed', async () => {
    for (const [files, total] of [
      [{}, 'panics-1'],
      [listing('TestTotal'), 'panics'],
    ]) {
      const project = open(files)
      expect(await project.gate('go test ./...', { fails: { total } })).toMatchObject({
        exit: 0,
        counts: { total: 4, passed: 3 },
      })
      expect((await project.gate('go test ./...', { fails: { total, victim: 'always' } })).exit).toBe(1)
    }
  })

  test('a package that does not build blocks beside a flake', async () => {
    const result = await open({ 'bad/bad_test.go': 'package bad\nfunc {' }).gate('go test ./... || true', FLAKE)
    expect(result).toMatchObject({ exit: 1, problems: [{ kind: 'build-failure' }] })
  })

  test('the coverage profile is that of a run in which the flake passed', async () => {
    const project = open()
    const command = 'go test -coverprofile c.out ./cart'
    project.bare(command)
    const clean = project.read('c.out')
    await project.gate(command, FLAKE)
    expect(project.read('c.out')).toBe(clean)
  })
})
