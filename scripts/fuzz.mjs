// Runs the property tests of the readers, the codec and the renderers with new seeds. Usage: npm run fuzz -- [SECONDS]
import { spawnSync } from 'node:child_process'

const FILES = ['reports/properties', 'reports/tap', 'history/codec', 'redact', 'render']
const env = { ...process.env, FUZZ_SECONDS: process.argv[2] ?? '60' }
const args = ['--experimental-vm-modules', 'node_modules/jest/bin/jest.js', ...FILES]
process.exitCode = spawnSync(process.execPath, args, { env, stdio: 'inherit' }).status ?? 1
