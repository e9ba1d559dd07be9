/**
 * Libraries that only some runs need, with the exports that are used. Each becomes a bundle of its own, loaded when
 * one of those is first touched: merely parsing them would take longer than a small run's whole work.
 */
export const LAZY_LIBRARIES = {
  '@actions/artifact': ['DefaultArtifactClient'], // backups
  '@actions/github': ['getOctokit'],
  '@actions/glob': ['create'], // saves to the cache
  '@actions/http-client': ['getProxyUrl', 'HttpClient', 'HttpClientError', 'HttpCodes'],
  '@azure/storage-blob': ['BlobClient', 'BlockBlobClient'], // uploads
  '@octokit/plugin-retry': ['retry'],
  '@streamparser/json': ['JSONParser'],
  'cross-spawn': ['spawn'],
  'js-yaml': [
    'constructFromEvents',
    'EVENT_ID',
    'FAILSAFE_SCHEMA',
    'getScalarValue',
    'load',
    'mergeTag',
    'parseEvents',
  ],
  'node-fetch': ['default'],
  tinyglobby: ['globSync'],
  tunnel: ['httpOverHttp', 'httpOverHttps', 'httpsOverHttp', 'httpsOverHttps'], // proxies
  unbash: ['parse'], // scripts of several commands
  undici: ['fetch', 'ProxyAgent'], // proxies
}

export const bundleOf = (library) => `lib-${library.replace('@', '').replace('/', '-')}`

const standIns = (except, contentsOf) => ({
  name: 'lazy-libraries',
  setup(build) {
    const names = Object.keys(LAZY_LIBRARIES).filter((name) => name !== except)
    build.onResolve({ filter: new RegExp(`^(${names.join('|')})$`) }, ({ path }) => ({ path, namespace: 'lazy' }))
    build.onResolve({ filter: /^\.\/lib-/, namespace: 'lazy' }, ({ path }) => ({ path, external: true }))
    build.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: contentsOf(path, LAZY_LIBRARIES[path]),
    }))
  },
})

/** A default import of CommonJS is the module itself, so a library that is one function is stood in for by one. */
export const lazyLibraries = (except) =>
  standIns(except, (library, exports) => {
    const getters = exports.map((name) => `get ${name}() { return load().${name} }`)
    const standIn = exports.join() === 'default' ? '(...args) => load().default(...args)' : `{ ${getters} }`
    return `let library; const load = () => library ??= require('./${bundleOf(library)}.cjs'); module.exports = ${standIn}`
  })

/** The getters above hide their names from the bundler. Built against these instead, an unlisted import is an error. */
export const declaredExports = (except) =>
  standIns(except, (_, exports) => `let value; export { ${exports.map((name) => `value as ${name}`)} }`)
