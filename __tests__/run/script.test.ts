import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import * as fc from 'fast-check'
import { prepared, quoted } from '../../src/run/script.ts'
import { inWorkflow } from '../support/action.ts'
import { CLI } from '../support/cli.ts'
import { folderWith } from '../support/files.ts'
import { describeIf, pathOf, runsOf } from '../support/tools.ts'

const bash = (script, cwd = undefined) =>
  spawnSync('bash', ['-eo', 'pipefail', '-c', script], { cwd, encoding: 'utf8' })
const PASSES = 'printf "1..1\\nok 1\\n"'

function run(given, standIn = () => []) {
  const cwd = folderWith()
  const { script, isSimple } = prepared(given, join(cwd, "it's done"), standIn)
  const { status, stdout } = bash(script, cwd)
  return { status, stdout, reachedEnd: isSimple || existsSync(join(cwd, "it's done")) }
}

describeIf(process.platform !== 'win32')('a script', () => {
  test.each([
    ['false', true],
    ['echo é 😀; false # a note\n\n', true],
    ['cd . && A=1 false | tee log', true],
    ['false || false', true],
    ['if true; then echo a; false; else echo b; fi', true],
    ['case a in a) (echo a; false) ;; esac', true],
    ['set +e; false; code=$?; echo tidy; exit $code', true],
    ['cat <<END\na; b\nEND\nfalse', true],
    ['false\necho lint', false],
    ['false && echo lint', false],
    ['{ false; echo lint; } > log', false],
    ['for db in a b; do false; done', false],
    ['check() { false; }; check; echo lint', false],
  ])('%j gets to its last command: %s', (script, reachedEnd) => {
    const { status, stdout } = bash(script, folderWith())
    expect(run(script)).toEqual({ status, stdout, reachedEnd })
  })

  test('has a stand-in put before a program, and nowhere else', () => {
    const standIn = ([program]) => (program === './mvnw' ? ['echo', 'hooked'] : [])
    expect(run('echo ./mvnw; for a in 1; do A=1 ./mvnw test; done', standIn).stdout).toBe(
      './mvnw\nhooked ./mvnw test\n',
    )
    expect(run('A=1 ./mvnw test', standIn).stdout).toBe('hooked ./mvnw test\n')
  })

  test('reads a quoted word as it was', () => {
    const word = fc.string({ unit: fc.constantFrom(...'a \'"\\$`*~#!;\n=é') })
    fc.assert(
      fc.property(fc.array(word, { minLength: 1 }), (words) => {
        expect(bash(`printf '%s|' ${words.map(quoted).join(' ')}`).stdout).toBe(`${words.join('|')}|`)
      }),
      runsOf(40),
    )
  })

  test(
    'runs in sh where there is no bash, and may ask for an OIDC token',
    inWorkflow(async (workflow) => {
      const bin = folderWith()
      for (const program of ['sh', 'git']) symlinkSync(pathOf(program), join(bin, program))
      const { exit } = await workflow.pull(undefined, {
        env: { PATH: bin, ACTIONS_ID_TOKEN_REQUEST_URL: 'asked' },
        inputs: { run: `test "$ACTIONS_ID_TOKEN_REQUEST_URL" = asked\n${PASSES}`, report: '' },
      })
      expect(exit).toBe(0)
    }),
  )

  test('is held back while nobody reads its output, and loses none', async () => {
    const cwd = folderWith()
    const script = `touch begun; yes ${'x'.repeat(99)} | head -c 20000000 >&2; touch written; ${PASSES}`
    const child = spawn(process.execPath, [CLI, 'run', '--json', '--', 'sh', '-c', script], {
      cwd,
      stdio: ['ignore', 'ignore', 'pipe'],
    })
    while (!existsSync(join(cwd, 'begun'))) await sleep(20)
    await sleep(1500)
    const wasWritten = existsSync(join(cwd, 'written'))
    let bytes = 0
    child.stderr.on('data', (chunk) => {
      bytes += chunk.length
    })
    const [exit] = await once(child, 'close')
    expect([wasWritten, exit, bytes]).toEqual([false, 0, 20_000_010])
  })
})
