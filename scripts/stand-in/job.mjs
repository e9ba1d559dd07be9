// Runs a JavaScript action as GitHub's runner does: from its action.yml, through variables and command files.
import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { load } from 'js-yaml'

export const TOKEN = 'job-token-0123456789'
const INHERITED = /^(PATH|PATHEXT|SYSTEMROOT|SYSTEMDRIVE|PROGRAMFILES|COMSPEC|TEMP|TMP|TMPDIR|HOME|LANG)$/i

export const commitId = (label) => createHash('sha1').update(String(label)).digest('hex')

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), content)
  }
}

let runs = 0

export class Job {
  /** `root` is a folder for the job's own files. */
  constructor(
    github,
    root,
    {
      event = 'push',
      ref,
      commit,
      runId = ++runs,
      attempt = 1,
      matrix = null,
      cache = 'v2',
      workspace,
      isFork = false,
    } = {},
  ) {
    this.temp = mkdtempSync(join(root, 'temp-'))
    this.workspace = workspace ?? mkdtempSync(join(root, 'workspace-'))
    this.commit = commitId(commit ?? runId)
    this.expressions = { 'github.token': TOKEN, 'toJSON(matrix)': JSON.stringify(matrix, null, 2) }
    const isPull = event.startsWith('pull_request')
    const payload = {
      repository: { default_branch: 'main' },
      ...(isPull && { pull_request: { number: 7, head: { sha: this.commit } } }),
    }
    writeFiles(this.temp, { 'event.json': JSON.stringify(payload), '_runner_file_commands/first-step': '' })
    const fullRef = ref ?? (event === 'pull_request' ? 'refs/pull/7/merge' : 'refs/heads/main')
    const branch = isPull ? 'main' : fullRef.split('/').slice(2).join('/')
    github.artifacts.runs.set(String(runId), {
      event,
      branch,
      commit: this.commit,
      isFork,
      isOnBranch: !isPull && fullRef === 'refs/heads/main',
    })
    const claims = Buffer.from(JSON.stringify({ scp: `Actions.Results:${runId}:job` })).toString('base64url')
    const service = {
      v1: { ACTIONS_CACHE_URL: `${github.url}/` },
      v2: { ACTIONS_CACHE_SERVICE_V2: 'true', ACTIONS_RESULTS_URL: github.url },
    }
    this.env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
      ...service[cache],
      ACTIONS_RUNTIME_TOKEN: `runtime-token.${claims}.signature`,
      GITHUB_API_URL: github.url,
      GITHUB_EVENT_NAME: event,
      GITHUB_EVENT_PATH: join(this.temp, 'event.json'),
      GITHUB_JOB: 'test',
      GITHUB_REF: fullRef,
      GITHUB_REPOSITORY: 'acme/shop',
      GITHUB_RUN_ATTEMPT: String(attempt),
      GITHUB_RUN_ID: String(runId),
      GITHUB_SHA: isPull ? commitId(`merge ${runId}`) : this.commit,
      GITHUB_WORKFLOW_REF: `acme/shop/.github/workflows/ci.yml@${fullRef}`,
      GITHUB_WORKSPACE: this.workspace,
      RUNNER_OS: 'Linux',
      RUNNER_TEMP: this.temp,
    }
  }

  /** `onLog` gets the log so far, and the step's process. `wrap` is a command to start it under. */
  async step(actionFolder, inputs, { env, onLog, wrap = [] } = {}) {
    const manifest = load(readFileSync(join(actionFolder, 'action.yml'), 'utf8'))
    const expand = (value = '') =>
      String(value).replace(/\$\{\{ *(.*?) *\}\}/g, (_, name) => this.expressions[name] ?? '')
    const defaults = Object.entries(manifest.inputs).map(([name, input]) => [name, expand(input.default)])
    const variables = [...defaults, ...Object.entries(inputs)].map(([name, value]) => [
      `INPUT_${name.toUpperCase()}`,
      String(value),
    ])
    const folder = mkdtempSync(join(this.temp, 'step-'))
    const files = { GITHUB_OUTPUT: join(folder, 'output'), GITHUB_STEP_SUMMARY: join(folder, 'summary') }
    writeFiles(folder, { output: '', summary: '' })

    const started = performance.now()
    const [program, ...args] = [...wrap, process.execPath, join(actionFolder, manifest.runs.main)]
    const child = spawn(program, args, {
      cwd: this.workspace,
      env: { ...this.env, ...files, ...Object.fromEntries(variables), ...env },
    })
    let log = ''
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        log += text
        onLog?.(log, child)
      })
    }
    const [exit] = await once(child, 'close')
    const ms = performance.now() - started

    const written = readFileSync(files.GITHUB_OUTPUT, 'utf8').replaceAll('\r\n', '\n')
    const outputs = Object.fromEntries(
      Array.from(written.matchAll(/^([\w-]+)<<(.+)\n([\s\S]*?)\n\2$/gm), ([, name, , value]) => [name, value]),
    )
    const resultFile = outputs['result-file']
    return {
      exit,
      ms,
      log,
      outputs,
      summary: readFileSync(files.GITHUB_STEP_SUMMARY, 'utf8'),
      /** The lines that the runner would obey. */
      commands: log.split(/[\r\n]+/).filter((line) => /^\s*::|##\[/.test(line)),
      get result() {
        return resultFile && existsSync(resultFile) ? JSON.parse(readFileSync(resultFile, 'utf8')) : undefined
      },
    }
  }
}
