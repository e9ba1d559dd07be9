// A loopback stand-in for the Checks API, both versions of the cache service, and artifacts.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { Artifacts } from './artifacts.mjs'

const ROUTES = [
  ['lookup', /GetCacheEntryDownloadURL$|^GET .*artifactcache\/cache$/],
  ['reserve', /CreateCacheEntry$|^POST .*artifactcache\/caches$/],
  ['finalize', /FinalizeCacheEntryUpload$|^POST .*artifactcache\/caches\/\d+$/],
  ['upload', /^PUT \/blob\/|^PATCH .*artifactcache/],
  ['download', /^GET \/blob\//],
  ['artifact', /ArtifactService|\/artifact-blob\/|\/actions\/|\/compare\//],
  ['checks', /^GET .*\/check-runs/],
  ['check', /\/check-runs/],
  ['file', /^GET /],
]

function whyInvalid({ name, head_sha, output }) {
  if (!name || !head_sha || !output.title) return 'a field is missing'
  if (Buffer.byteLength(output.summary) > 65_535 || output.annotations?.length > 50) return 'the output is too large'
  const isBad = (one) =>
    !one.path ||
    !one.message ||
    !(one.start_line >= 1) ||
    one.title?.length > 255 ||
    Buffer.byteLength(one.message) > 65_535
  return output.annotations?.some(isBad) && 'an annotation is invalid'
}

export class GitHub {
  checks = []
  entries = []
  requests = []
  artifacts = new Artifacts()
  /** Served by path, for quarantine URLs. */
  files = {}
  /** Gets each request's operation. Gives `[status, body, headers]` to answer with, 'hang', or nothing to serve it. */
  fault = () => undefined
  #ids = 0

  static async start() {
    const github = new GitHub()
    github.server = createServer((request, response) =>
      github.#serve(request, response).catch(() => response.destroy()),
    )
    await once(github.server.listen(0, '127.0.0.1'), 'listening')
    github.url = `http://127.0.0.1:${github.server.address().port}`
    return github
  }

  stop() {
    this.server.closeAllConnections()
    this.server.close()
  }

  async #serve(request, response) {
    const url = new URL(request.url, this.url)
    const [operation] = ROUTES.find(([, pattern]) => pattern.test(`${request.method} ${url.pathname}`))
    const raw = await buffer(request)
    this.requests.push({ operation, headers: request.headers, raw })
    const answer =
      (await this.fault(operation)) ??
      (operation === 'artifact' ? this.artifacts.answer(request.method, url, raw) : this.#answer(operation, url, raw))
    if (answer === 'hang') return
    const [status, body = '', headers] = answer
    const isJson = typeof body === 'object' && !Buffer.isBuffer(body)
    const payload = Buffer.from(isJson ? JSON.stringify(body) : body)
    response.writeHead(status, {
      'content-length': payload.length,
      ...(isJson && { 'content-type': 'application/json' }),
      ...headers,
    })
    response.end(payload)
  }

  #answer(operation, url, raw) {
    const isV1 = url.pathname.includes('artifactcache')
    const body = operation !== 'upload' && raw.length > 0 ? JSON.parse(raw) : {}
    const entry = this.entries.find(({ id, key }) => (body.key ? key === body.key : url.pathname.endsWith(`/${id}`)))
    const blobOf = ({ id }) => `${this.url}/blob/account/container/${id}`
    switch (operation) {
      case 'file':
        return url.pathname in this.files ? [200, this.files[url.pathname]] : [404]
      case 'checks': {
        const isListed = ({ name, head_sha }) =>
          name === url.searchParams.get('check_name') && url.pathname.includes(head_sha)
        return [200, { check_runs: this.checks.filter(isListed).slice(-1) }]
      }
      case 'check': {
        if (whyInvalid(body)) return [422, { message: whyInvalid(body) }]
        const id = this.checks.push(body)
        return [201, { id, html_url: `https://github.com/acme/shop/runs/${id}` }]
      }
      case 'download':
        return entry?.data ? [200, entry.data] : [404]
      case 'upload':
        entry.data = raw
        return [isV1 ? 204 : 201]
      case 'finalize':
        entry.isFinal = true
        return [200, { ok: true, entry_id: String(entry.id) }]
      case 'reserve': {
        if (entry)
          return [
            409,
            isV1 ? { message: 'Cache already exists.' } : { msg: 'cache entry with the same key already exists' },
          ]
        const created = { id: ++this.#ids, key: body.key }
        this.entries.push(created)
        return [200, { ok: true, cacheId: created.id, signed_upload_url: blobOf(created) }]
      }
      default: {
        const keys = isV1 ? url.searchParams.get('keys').split(',') : [body.key, ...(body.restore_keys ?? [])]
        const hit = keys
          .map((prefix) => this.entries.findLast(({ key, isFinal }) => isFinal && key.startsWith(prefix)))
          .find(Boolean)
        if (isV1) return hit ? [200, { cacheKey: hit.key, archiveLocation: blobOf(hit) }] : [204]
        return [200, hit ? { ok: true, matched_key: hit.key, signed_download_url: blobOf(hit) } : { ok: false }]
      }
    }
  }
}
