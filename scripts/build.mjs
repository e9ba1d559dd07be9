// Writes dist/, action.yml and the reference's tables. With --check, writes nothing and fails if any is out of date.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, relative } from 'node:path'
import { buildBundles } from './build/bundles.mjs'
import { hookFiles } from './build/hooks.mjs'
import { licences } from './build/licences.mjs'
import { actionManifest, tables, withTables } from './build/manifest.mjs'

const REFERENCE = 'docs/reference.md'

const builds = await buildBundles()
const declared = await tables()
const manifest = actionManifest(declared)
const files = new Map([
  ...builds
    .flatMap(({ outputFiles }) => outputFiles)
    .map(({ path, text }) => [relative('.', path).replaceAll('\\', '/'), text]),
  ...hookFiles(declared.DRIVERS),
  ['dist/licenses.txt', licences(builds)],
  ['action.yml', manifest],
  [REFERENCE, withTables(readFileSync(REFERENCE, 'utf8'), manifest)],
])

mkdirSync('dist', { recursive: true })
const strays = readdirSync('dist', { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile() && !entry.name.endsWith('.pyc'))
  .map(({ parentPath, name }) => `${parentPath}/${name}`.replaceAll('\\', '/'))
  .filter((path) => !files.has(path))
const outdated = [...files].filter(([path, text]) => !existsSync(path) || readFileSync(path, 'utf8') !== text)

if (!process.argv.includes('--check')) {
  for (const path of strays) rmSync(path)
  for (const [path, text] of outdated) {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 })
  }
} else if (strays.length + outdated.length > 0) {
  console.error(`Out of date: ${[...strays, ...outdated.map(([path]) => path)].join(', ')}. Run: npm run bundle`)
  process.exitCode = 1
}
