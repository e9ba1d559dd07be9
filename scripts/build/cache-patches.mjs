import { readFile } from 'node:fs/promises'

/** Two choices that @actions/cache makes and has no option for. The build fails if a new version moves either. */
const PATCHES = {
  // From an Azure URL it downloads through the Azure SDK, which takes longer to load than a history does to fetch.
  // Its other way, which it uses for every other host, is one plain GET of the signed URL.
  'cache.js': ['{ useAzureSdk: true });', '{ useAzureSdk: false, concurrentBlobDownloads: false });'],
  // An entry's version depends on whether zstd is installed, so runners with and without it would keep two histories.
  // A history is compressed already, and gzip is always there.
  'cacheUtils.js': [
    "yield getVersion('zstd', ['--quiet']);\n        const version = semver.clean(versionOutput);",
    "'', version = '';",
  ],
}

export const cachePatches = {
  name: 'cache-patches',
  setup(build) {
    build.onLoad(
      { filter: /@actions[\\/]cache[\\/]lib[\\/](cache|internal[\\/]cacheUtils)\.js$/ },
      async ({ path }) => {
        const [before, after] = PATCHES[path.split(/[\\/]/).at(-1)]
        const parts = (await readFile(path, 'utf8')).split(before)
        if (parts.length !== 2) throw new Error(`${path} no longer has exactly one "${before}"`)
        return { contents: parts.join(after).replace("import * as semver from 'semver';", '') }
      },
    )
  },
}
