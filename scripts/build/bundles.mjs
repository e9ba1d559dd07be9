import { build } from 'esbuild'
import { hookEntries } from './hooks.mjs'
import { bundleOf, declaredExports, LAZY_LIBRARIES, lazyLibraries } from './lazy-libraries.mjs'
import { PATCHES, patching } from './patches.mjs'

const COMMON = { bundle: true, minify: true, write: false, metafile: true, legalComments: 'none', logLevel: 'warning' }

// CommonJS starts faster than ES modules do. Node 24 is the newest that GitHub runs an action in.
const NODE = { ...COMMON, platform: 'node', target: 'node24', format: 'cjs', mainFields: ['module', 'main'] }

const stepApart = {
  name: 'step-apart',
  setup: (build) => build.onResolve({ filter: /^\.\/gate\.ts$/ }, () => ({ path: './action.cjs', external: true })),
}

/** Builds for Node, with every lazy library but `own` left to its own bundle. */
export async function nodeBundle({ plugins = [], own, ...options }) {
  const logOverride = { 'import-is-undefined': 'error' }
  await build({ ...NODE, ...options, minify: false, logOverride, plugins: [declaredExports(own), ...plugins] })
  return build({ ...NODE, ...options, plugins: [lazyLibraries(own), ...plugins] })
}

export async function buildBundles() {
  const patches = patching(PATCHES)
  const entry = (source, name, options) =>
    nodeBundle({ entryPoints: [source], outfile: `dist/${name}.cjs`, plugins: [patches.plugin], ...options })
  const library = ([name, exports]) =>
    nodeBundle({
      own: name,
      stdin: { contents: `export { ${exports} } from '${name}'`, resolveDir: '.' },
      outfile: `dist/${bundleOf(name)}.cjs`,
      plugins: [patches.plugin],
      keepNames: name.startsWith('@azure') || name === 'undici',
      // Some look for optional packages beside themselves. A bundle has none, and must not pick up a stranger's.
      define: { 'import.meta.url': 'moduleUrl' },
      banner: { js: "const moduleUrl = require('node:url').pathToFileURL(process.execPath).href;" },
    })

  const builds = await Promise.all([
    entry('src/actions/start.ts', 'index', { plugins: [stepApart], supported: { 'dynamic-import': false } }),
    entry('src/actions/gate.ts', 'action'),
    entry('src/cli/main.ts', 'cli', { banner: { js: '#!/usr/bin/env node' } }),
    // @actions/cache tells its errors apart by their classes' names.
    entry('src/github/services-worker.ts', 'services', { keepNames: true }),
    // These run in the project's own Node. The first is loaded by every one, however old.
    entry('src/hooks/preload.ts', 'hook-preload', { target: 'node12' }),
    ...hookEntries().map(([source, name]) => entry(source, name, { target: 'node16' })),
    ...Object.entries(LAZY_LIBRARIES).map(library),
    build({
      ...COMMON,
      entryPoints: ['main.tsx', 'style.css'].map((name) => ({ in: `src/dashboard/${name}`, out: 'dashboard' })),
      outdir: 'dist',
      target: 'es2023',
      alias: { 'node:zlib': './src/dashboard/zlib.ts' },
    }),
  ])
  patches.assertAllUsed()
  return builds
}
