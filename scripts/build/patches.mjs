import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'

const CACHE = 'node_modules/@actions/cache/lib'
const CORE = 'node_modules/@actions/core/lib'

/** Every change that the build makes to a dependency. None has an option that would do. */
export const PATCHES = [
  {
    why: 'From an Azure URL it downloads through the Azure SDK, which takes longer to load than a history does to fetch. Its other way is one plain GET.',
    file: `${CACHE}/cache.js`,
    before: '{ useAzureSdk: true });',
    after: '{ useAzureSdk: false, concurrentBlobDownloads: false });',
  },
  {
    why: 'That GET takes the body of a 4xx answer for the archive, so an outage would look like a damaged entry.',
    file: `${CACHE}/internal/downloadUtils.js`,
    before: 'yield pipeResponseToStream(downloadResponse, writeStream);',
    after: `if (downloadResponse.message.statusCode !== 200) throw new Error('Cache service responded with ' + downloadResponse.message.statusCode);
    yield pipeResponseToStream(downloadResponse, writeStream);`,
  },
  {
    why: "It runs the system's tar, with options that BusyBox lacks and paths that it does not quote: no save would work on Alpine, or with a space in RUNNER_TEMP.",
    file: `${CACHE}/cache.js`,
    before: "import { createTar, extractTar, listTar } from './internal/tar.js';",
    after: `import { createTar, extractTar, listTar } from ${JSON.stringify(resolve('src/github/cache-archive.ts'))};`,
  },
  {
    why: "An entry's version depends on whether zstd is installed, so runners with and without it would keep two histories. Every stored one has gzip's.",
    file: `${CACHE}/internal/cacheUtils.js`,
    before: "yield getVersion('zstd', ['--quiet']);\n        const version = semver.clean(versionOutput);",
    after: "'', version = '';",
  },
  {
    why: 'Only the search for zstd used semver, and every run would still load it.',
    file: `${CACHE}/internal/cacheUtils.js`,
    before: "import * as semver from 'semver';",
    after: '',
  },
  {
    why: "It loads web streams, or a polyfill of them that no supported Node needs, for a method that Gate's requests never reach.",
    file: 'node_modules/fetch-blob/index.js',
    before: "import './streams.cjs'",
    after: '',
  },
  {
    why: "Octokit's retry plugin queues each request here, and sleeps for a timer at each step: a twentieth of a small run.",
    file: 'node_modules/bottleneck/light.js',
    before: 'return setTimeout(resolve, t);',
    after: 'return t === 0 ? setImmediate(resolve) : setTimeout(resolve, t);',
  },
  ...[
    "export { summary } from './summary.js';",
    "export { markdownSummary } from './summary.js';",
    "export * as platform from './platform.js';",
  ].map((before) => ({
    why: 'The package does not say that it is free of side effects, so every run would load this unused part.',
    file: `${CORE}/core.js`,
    before,
    after: '',
  })),
]

/** The patched text of each file. Throws if a patch no longer applies. */
export function patchedFiles(patches) {
  const files = new Map()
  for (const { why, file, before, after } of patches) {
    const parts = (files.get(resolve(file)) ?? readFileSync(file, 'utf8')).split(before)
    if (parts.length !== 2)
      throw new Error(`${file} no longer has exactly one "${before}". It is patched because: ${why}`)
    files.set(resolve(file), parts.join(after))
  }
  return files
}

/** `assertAllUsed` catches a file that still exists, but that the package no longer imports. */
export function patching(patches) {
  const files = patchedFiles(patches)
  const unused = new Set(files.keys())
  const onLoad = ({ path }) => {
    unused.delete(path)
    return files.has(path) ? { contents: files.get(path) } : undefined
  }
  return {
    plugin: { name: 'patches', setup: (build) => build.onLoad({ filter: /node_modules/, namespace: 'file' }, onLoad) },
    assertAllUsed() {
      if (unused.size > 0) throw new Error(`Patched, but in no bundle: ${[...unused].join(', ')}`)
    },
  }
}
