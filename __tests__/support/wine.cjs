// Stands in front of `node SCRIPT`, and runs the script in the Windows build of Node that GATE_WINDOWS holds.
const { spawnSync } = require('node:child_process')
const { readFileSync, writeFileSync } = require('node:fs')
const { join } = require('node:path')

const onWindows = (value) => (value.startsWith('/') ? `Z:${value.replaceAll('/', '\\')}` : value)
const { GATE_WINDOWS, PATH, HOME, RUNNER_TEMP } = process.env
const tools = onWindows(GATE_WINDOWS)
const stepVariables = Object.entries(process.env).filter(([name]) => /^(GITHUB|RUNNER|ACTIONS|INPUT)_/.test(name))
const env = {
  ...Object.fromEntries(stepVariables.map(([name, value]) => [name, onWindows(value)])),
  Path: `${tools};${tools}\\Library\\usr\\bin;C:\\Windows\\system32`,
  PATHEXT: '.COM;.EXE;.BAT;.CMD',
  ProgramFiles: 'C:\\Program Files',
  SystemDrive: 'C:',
  SystemRoot: 'C:\\Windows',
  ComSpec: 'C:\\Windows\\system32\\cmd.exe',
  TEMP: onWindows(RUNNER_TEMP),
  RUNNER_OS: 'Windows',
}

const file = join(RUNNER_TEMP, 'launch.json')
writeFileSync(file, JSON.stringify({ args: process.argv.slice(3).map(onWindows), cwd: onWindows(process.cwd()), env }))
// Windows Node cannot write to a Linux pipe.
spawnSync('wine', [join(GATE_WINDOWS, 'node.exe'), ...[join(__dirname, 'wine-launcher.cjs'), file].map(onWindows)], {
  stdio: 'ignore',
  timeout: 30_000,
  env: { PATH, HOME, WINEPREFIX: join(GATE_WINDOWS, 'prefix'), WINEDEBUG: '-all' },
})
const { status, log = 'Wine did not start Node.' } = JSON.parse(readFileSync(file, 'utf8'))
process.stdout.write(log)
process.exitCode = status ?? 1
