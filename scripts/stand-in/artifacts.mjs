// The stand-in's workflow runs and their artifacts: the service that @actions/artifact calls, its blobs, and REST.
const REPOSITORY_ID = 1

export class Artifacts {
  /** `{ id, name, runId, data, isFinal }`, oldest first. */
  stored = []
  /** By id: `{ event, branch, commit, isFork, isOnBranch }`. */
  runs = new Map()
  /** Whether the job's token has `actions: read`. */
  mayRead = false
  #blocks = new Map()

  /** Gives `[status, body, headers]`. */
  answer(method, url, raw) {
    const path = url.pathname
    const blobOf = ({ id }) => `${url.origin}/artifact-blob/account/container/${id}`
    const artifact = this.stored.find(({ id }) => String(id) === /\/(\d+)(?:\/zip)?$/.exec(path)?.[1])
    if (path.includes('/twirp/')) return this.#upload(path.split('/').at(-1), JSON.parse(raw), blobOf)
    if (path.startsWith('/artifact-blob/'))
      return method === 'PUT' ? this.#put(artifact, url.searchParams, raw) : [200, artifact.data]

    if (path.includes('/compare/')) {
      const run = [...this.runs.values()].find(({ commit }) => path.endsWith(commit))
      return [200, { status: run.isOnBranch ? 'behind' : 'diverged' }]
    }
    if (!this.mayRead) return [403, { message: 'Resource not accessible by integration' }]
    if (path.endsWith('/zip')) return [302, '', { location: blobOf(artifact) }]
    if (path.endsWith('/artifacts')) return [200, this.#list(url.searchParams.get('name'))]
    const { event, commit } = this.runs.get(path.split('/').at(-1))
    return [200, { event, head_sha: commit }]
  }

  #upload(method, { name, workflow_run_backend_id: runId }, blobOf) {
    const known = this.stored.find((one) => one.name === name && one.runId === runId)
    if (method === 'FinalizeArtifact')
      return [200, { ok: true, artifact_id: String(Object.assign(known, { isFinal: true }).id) }]
    if (known) return [409, { msg: 'an artifact with this name already exists on the workflow run' }]
    const artifact = { id: this.stored.length + 1, name, runId }
    this.stored.push(artifact)
    return [200, { ok: true, signed_upload_url: blobOf(artifact) }]
  }

  #put(artifact, query, raw) {
    if (query.get('comp') === 'block') this.#blocks.set(query.get('blockid'), raw)
    else
      artifact.data = Buffer.concat(
        Array.from(String(raw).matchAll(/<Latest>(.*?)</g), ([, id]) => this.#blocks.get(id)),
      )
    return [201]
  }

  #list(wanted) {
    const described = ({ id, name, runId }) => {
      const { branch, isFork } = this.runs.get(runId)
      const ids = {
        id: Number(runId),
        repository_id: REPOSITORY_ID,
        head_repository_id: REPOSITORY_ID + Number(isFork),
      }
      return {
        id,
        name,
        expired: false,
        created_at: new Date(id * 1000),
        workflow_run: { ...ids, head_branch: branch },
      }
    }
    const artifacts = this.stored.filter(({ name, isFinal }) => isFinal && name === wanted).map(described)
    return { total_count: artifacts.length, artifacts }
  }
}
