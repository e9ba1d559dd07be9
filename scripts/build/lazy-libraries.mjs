/**
 * Libraries that only some runs need, with the exports that are used. Each becomes a bundle of its own, loaded when
 * one of those is first touched: merely parsing them would take longer than a small run's whole work.
 */
export const LAZY_LIBRARIES = {
  '@actions/github': ['getOctokit'],
  '@actions/glob': ['create'], // saves to the cache
  '@actions/http-client': ['HttpClient', 'HttpClientError', 'HttpCodes'],
  '@azure/storage-blob': ['BlobClient', 'BlockBlobClient'], // uploads to the cache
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
  tinyglobby: ['globSync'],
  tunnel: ['httpOverHttp', 'httpOverHttps', 'httpsOverHttp', 'httpsOverHttps'], // proxies
  undici: ['fetch', 'ProxyAgent'], // proxies
}

export const bundleOf = (library) => `lib-${library.replace('@', '').replace('/', '-')}`

export const lazyLibraries = (except) => ({
  name: 'lazy-libraries',
  setup(build) {
    const names = Object.keys(LAZY_LIBRARIES).filter((name) => name !== except)
    build.onResolve({ filter: new RegExp(`^(${names.join('|')})$`) }, ({ path }) => ({ path, namespace: 'lazy' }))
    build.onResolve({ filter: /^\.\/lib-/, namespace: 'lazy' }, ({ path }) => ({ path, external: true }))
    build.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => {
      const getters = LAZY_LIBRARIES[path].map((name) => `get ${name}() { return load().${name} }`)
      return {
        contents: `let library; const load = () => library ??= require('./${bundleOf(path)}.cjs'); module.exports = { ${getters} }`,
      }
    })
  },
})
