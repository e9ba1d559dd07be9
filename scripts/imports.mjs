// Holds every import in src/ against one allow-list. A folder that is not listed may import nothing but its own files.
import { readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { fileURLToPath } from 'node:url'

/** A name is a folder or a top-level file of src/, or a package. `*` ends a prefix. Those without `node:*` are pure. */
const ALLOWED = {
  actions: 'gate github model publish quarantine render repo settings node:*',
  cli: 'gate history host insights model publish quarantine render repo run settings signature store package.json commander valibot node:*',
  gate: 'history host insights model publish run settings store verdict node:crypto node:timers/promises',
  host: 'model quarantine repo run store',
  settings: 'github model publish quarantine redact reports run verdict valibot node:*',
  publish: 'github history insights model redact render node:*',
  github: 'model store @actions/* @azure/storage-blob @octokit/* nanotar node-fetch node:*',
  run: 'history hooks model redact reports signature cross-spawn string-argv unbash which node:*',
  hooks: 'model redact reports cross-spawn node:*',
  reports: 'model redact @streamparser/json js-yaml sax tinyglobby node:*',
  repo: 'model tinyglobby node:*',
  quarantine: 'model redact js-yaml valibot node:*',
  store: 'history model node:*',
  verdict: 'history model quarantine signature',
  insights: 'history model',
  render: 'insights model redact node:util',
  dashboard: 'history insights model chart.js fflate preact*',
  history: 'model signature node:zlib',
  signature: 'model redact node:crypto',
  redact: '',
  model: '@exodus/bytes* valibot',
}

/** Only their own folder may import these. */
const PRIVATE = ['history/codes.ts', 'history/column.ts']

const IMPORT =
  /^(?:import|export|\}) .*from ['"]([^'"]+)['"]|^import ['"]([^'"]+)['"]|\b(?:import|require)\(['"]([^'"]+)['"]\)/gm

const partOf = (path) => (path.startsWith('../') ? path.slice(3) : path.split('/')[0].replace(/\.tsx?$/, ''))

function mayImport(file, specifier) {
  const path = specifier.startsWith('.') && posix.join(posix.dirname(file), specifier)
  const [own, target] = [partOf(file), path ? partOf(path) : specifier]
  if (path && target === own) return true
  const fits = (name) => (name.endsWith('*') ? target.startsWith(name.slice(0, -1)) : name === target)
  return !PRIVATE.includes(path) && (ALLOWED[own] ?? '').split(' ').some(fits)
}

/** One sentence for each import that is not allowed. */
export function forbiddenImports(source) {
  const files = readdirSync(source, { recursive: true }).filter((path) => /\.[cm]?[jt]sx?$/.test(path))
  return files.flatMap((path) => {
    const file = path.replaceAll('\\', '/')
    const specifiers = Array.from(readFileSync(join(source, path), 'utf8').matchAll(IMPORT), (match) =>
      match.slice(1).join(''),
    )
    return specifiers
      .filter((specifier) => !mayImport(file, specifier))
      .map((specifier) => `src/${file} may not import ${specifier}`)
  })
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const faults = forbiddenImports('src')
  if (faults.length > 0) console.error(`${faults.join('\n')}\nThe allow-list is in scripts/imports.mjs.`)
  process.exitCode = faults.length > 0 ? 1 : 0
}
