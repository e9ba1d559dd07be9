import { build } from 'esbuild'
import { cachePatches } from './cache-patches.mjs'
import { bundleOf, LAZY_LIBRARIES, lazyLibraries } from './lazy-libraries.mjs'

const COMMON = { bundle: true, minify: true, write: false, metafile: true, legalComments: 'none', logLevel: 'warning' }

// CommonJS starts faster than ES modules do.
const NODE = { ...COMMON, platform: 'node', target: 'node20', format: 'cjs', mainFields: ['module', 'main'] }

const entry = (source, name, options) =>
  build({
    ...NODE,
    entryPoints: [source],
    outfile: `dist/${name}.cjs`,
    plugins: [lazyLibraries(), cachePatches],
    ...options,
  })

const library = ([name, exports]) =>
  build({
    ...NODE,
    stdin: { contents: `export { ${exports} } from '${name}'`, resolveDir: '.' },
    outfile: `dist/${bundleOf(name)}.cjs`,
    plugins: [lazyLibraries(name)],
    keepNames: name.startsWith('@azure') || name === 'undici',
    // Some look for optional packages beside themselves. A bundle has none, and must not pick up a stranger's.
    define: { 'import.meta.url': 'moduleUrl' },
    banner: { js: "const moduleUrl = require('node:url').pathToFileURL(process.execPath).href;" },
  })

export const buildBundles = () =>
  Promise.all([
    entry('src/main.ts', 'index'),
    entry('src/cli/main.ts', 'cli', { banner: { js: '#!/usr/bin/env node' } }),
    // The library tells its errors apart by their classes' names.
    entry('src/github/cache-worker.ts', 'cache-worker', { keepNames: true }),
    ...Object.entries(LAZY_LIBRARIES).map(library),
    build({
      ...COMMON,
      entryPoints: ['main.tsx', 'style.css'].map((name) => ({ in: `src/dashboard/${name}`, out: 'dashboard' })),
      outdir: 'dist',
      target: 'es2023',
      alias: { 'node:zlib': './src/dashboard/zlib.ts' },
    }),
  ])
