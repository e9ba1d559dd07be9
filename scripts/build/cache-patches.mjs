import { readFile } from 'node:fs/promises'

/** Choices that @actions/cache makes and has no option for. The build fails if a new version moves one. */
const PATCHES = {
  // From an Azure URL it downloads through the Azure SDK, which takes longer to load than a history does to fetch.
  // Its other way, which it uses for every other host, is one plain GET of the signed URL.
  'cache.js': ['{ useAzureSdk: true });', '{ useAzureSdk: false, concurrentBlobDownloads: false });'],
  // That GET takes the body of a 4xx answer for the archive, which would make an outage look like a damaged entry.
  'downloadUtils.js': [
    'yield pipeResponseToStream(downloadResponse, writeStream);',
    `if (downloadResponse.message.statusCode !== 200) throw new Error('Cache service responded with ' + downloadResponse.message.statusCode);
    yield pipeResponseToStream(downloadResponse, writeStream);`,
  ],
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
      { filter: /@actions[\\/]cache[\\/]lib[\\/](cache|internal[\\/](cache|download)Utils)\.js$/ },
      async ({ path }) => {
        const [before, after] = PATCHES[path.split(/[\\/]/).at(-1)]
        const parts = (await readFile(path, 'utf8')).split(before)
        if (parts.length !== 2) throw new Error(`${path} no longer has exactly one "${before}"`)
        return { contents: parts.join(after).replace("import * as semver from 'semver';", '') }
      },
    )
  },
}
