import { join } from 'node:path'
import { build } from 'esbuild'
import { cachePatches } from './cache-patches.mjs'
import { bundleOf, LAZY_LIBRARIES, lazyLibraries } from './lazy-libraries.mjs'

const COMMON = { bundle: true, minify: true, write: false, metafile: true, legalComments: 'none', logLevel: 'warning' }

// CommonJS starts faster than ES modules do.
const NODE = { ...COMMON, platform: 'node', target: 'node20', format: 'cjs', mainFields: ['module', 'main'] }

const actionApart = {
  name: 'action-apart',
  setup: (build) => build.onResolve({ filter: /^\.\/action\.ts$/ }, () => ({ path: './action.cjs', external: true })),
}

/** @actions/core does not say that its modules are free of side effects, so the unused ones would load too. */
const onlyUsedPartsOfCore = {
  name: 'only-used-parts-of-core',
  setup: (build) =>
    build.onResolve({ filter: /^\.\/(summary|platform|oidc-utils)\.js$/ }, ({ path, resolveDir }) =>
      /@actions[\\/]core[\\/]lib$/.test(resolveDir) ? { path: join(resolveDir, path), sideEffects: false } : undefined,
    ),
}

const entry = (source, name, options) =>
  build({
    ...NODE,
    entryPoints: [source],
    outfile: `dist/${name}.cjs`,
    plugins: [lazyLibraries(), cachePatches, onlyUsedPartsOfCore],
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
    entry('src/main.ts', 'index', { plugins: [actionApart], supported: { 'dynamic-import': false } }),
    entry('src/action.ts', 'action'),
    entry('src/cli/main.ts', 'cli', { banner: { js: '#!/usr/bin/env node' } }),
    // @actions/cache tells its errors apart by their classes' names.
    entry('src/github/services-worker.ts', 'services', { keepNames: true }),
    ...Object.entries(LAZY_LIBRARIES).map(library),
    build({
      ...COMMON,
      entryPoints: ['main.tsx', 'style.css'].map((name) => ({ in: `src/dashboard/${name}`, out: 'dashboard' })),
      outdir: 'dist',
      target: 'es2023',
      alias: { 'node:zlib': './src/dashboard/zlib.ts' },
    }),
  ])
