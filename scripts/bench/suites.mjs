// Generated projects for real runners. One test is `flaky`: it counts its attempts in the file $TALLY, and fails
// those for which $FAILS has an F. For a V, it fails only after the other tests of its file.
import { homedir } from 'node:os'
import { join } from 'node:path'

export const TOOLS =
  process.env.GATE_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'gate-tools')
export const TESTS_A_FILE = 10
const FILES_A_PACKAGE = 5

const range = (length) => Array.from({ length }, (_, index) => index)
const each = (length, make) => range(length).map(make).join('\n')
const filesOf = (count, make) => Object.fromEntries(range(count).map(make))

const python = (file, ms) => `import os, time
ran = []
${each(TESTS_A_FILE - 1, (test) => `def test_${test}(): ran.append(time.sleep(${ms / 1000}))`)}
def test_${
  file > 0
    ? `last(): time.sleep(${ms / 1000})`
    : `flaky():
    with open(os.environ['TALLY'], 'a') as tally: tally.write('x')
    mark = os.environ['FAILS'][os.path.getsize(os.environ['TALLY']) - 1:][:1]
    assert not (mark == 'F' or mark == 'V' and ran), 'timed out'`
}
`

const go = (file, ms) => `package p
import ("testing"; "time"${file > 0 ? '' : '; "os"'})
var ran${file} = false
${each(TESTS_A_FILE - Number(file === 0), (test) => `func Test${file}_${test}(t *testing.T) { ran${file} = true; time.Sleep(${ms} * time.Millisecond) }`)}
${
  file > 0
    ? ''
    : `func TestFlaky(t *testing.T) {
	tally, _ := os.ReadFile(os.Getenv("TALLY"))
	os.WriteFile(os.Getenv("TALLY"), append(tally, 'x'), 0o644)
	if marks := os.Getenv("FAILS"); len(tally) < len(marks) && (marks[len(tally)] == 'F' || marks[len(tally)] == 'V' && ran0) { t.Fatal("timed out") }
}`
}
`

const javascript = (file, ms) => `let ran = false
${each(TESTS_A_FILE - Number(file === 0), (test) => `it('${test}', () => new Promise((done) => { ran = true; setTimeout(done, ${ms}) }))`)}
${
  file > 0
    ? ''
    : `it('flaky', () => {
  const fs = require('node:fs')
  fs.appendFileSync(process.env.TALLY, 'x')
  const mark = process.env.FAILS[fs.statSync(process.env.TALLY).size - 1]
  if (mark === 'F' || (mark === 'V' && ran)) throw new Error('timed out')
})`
}
`

const inJavascript = (count, ms) => ({
  'package.json': '{}',
  ...filesOf(count, (file) => [`test/f${file}.test.js`, javascript(file, ms)]),
})

/** `files` takes the number of files, and how many milliseconds each test waits. */
export const RUNNERS = {
  pytest: {
    command: 'pytest -q',
    files: (count, ms) => filesOf(count, (file) => [`tests/test_f${file}.py`, python(file, ms)]),
  },
  'go test': {
    command: 'go test -count=1 ./...',
    files: (count, ms) => ({
      'go.mod': 'module example.com/suite\ngo 1.22\n',
      ...filesOf(count, (file) => [`p${Math.floor(file / FILES_A_PACKAGE)}/f${file}_test.go`, go(file, ms)]),
    }),
  },
  Jest: { command: 'node_modules/.bin/jest', files: inJavascript },
  Vitest: { command: 'node_modules/.bin/vitest run --globals', files: inJavascript },
}
