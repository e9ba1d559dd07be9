import { readdirSync, readFileSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import type { Origin } from '../model/run.ts'

interface Payload {
  repository?: { default_branch?: string }
  pull_request?: { head?: { sha?: string } }
  workflow_run?: { head_sha?: string }
}

/** What the runner says about this job. */
export interface JobContext {
  origin: Origin
  workspace: string
  temp: string
  owner: string
  repo: string
  /** The commit that the person pushed, which for a pull request is not the one that was tested. */
  headSha: string
  runUrl: string
  /** Empty if the event does not tell. */
  defaultBranch: string
  /** A push, scheduled or manual run of the default branch. Other events carry that ref too, but test other code. */
  isDefaultBranchRun: boolean
  jobStartMs: number | undefined
  /** The workflow's file, the job's id and the runner's OS. */
  workflow: string
  job: string
  os: string
}

export const RECORDING_EVENTS = ['push', 'schedule', 'workflow_dispatch']

function readPayload(path: string): Payload {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) ?? {}
  } catch {
    return {}
  }
}

/** The runner makes new command files for each step and keeps them until the job ends, so the oldest dates its start. */
function jobStart(temp: string): number | undefined {
  try {
    const folder = join(temp, '_runner_file_commands')
    const times = readdirSync(folder).map((name) => statSync(join(folder, name)).mtimeMs)
    return times.length > 0 ? Math.floor(Math.min(...times)) : undefined
  } catch {
    return undefined
  }
}

export function readContext(): JobContext {
  const env = (name: string) => process.env[name] ?? ''
  const payload = readPayload(env('GITHUB_EVENT_PATH'))
  const [owner = '', repo = ''] = env('GITHUB_REPOSITORY').split('/')
  const [event, commit, temp] = [env('GITHUB_EVENT_NAME'), env('GITHUB_SHA'), env('RUNNER_TEMP') || tmpdir()]
  // Only the default branch runs on a schedule, and that event's payload may not name it.
  const defaultBranch =
    payload.repository?.default_branch ?? (event === 'schedule' ? env('GITHUB_REF').replace('refs/heads/', '') : '')
  const isOnDefaultBranch = env('GITHUB_REF') === `refs/heads/${defaultBranch}`
  const repositoryUrl = `${env('GITHUB_SERVER_URL') || 'https://github.com'}/${owner}/${repo}`
  const jobStartMs = jobStart(temp)
  return {
    origin: {
      commit,
      runId: env('GITHUB_RUN_ID'),
      attempt: Number(env('GITHUB_RUN_ATTEMPT')) || 1,
      time: jobStartMs ?? Date.now(),
      wallMs: jobStartMs && jobStartMs <= Date.now() ? Date.now() - jobStartMs : undefined,
      repositoryUrl,
    },
    workspace: resolve(env('GITHUB_WORKSPACE')),
    temp,
    owner,
    repo,
    headSha: payload.pull_request?.head?.sha ?? payload.workflow_run?.head_sha ?? commit,
    runUrl: `${repositoryUrl}/actions/runs/${env('GITHUB_RUN_ID')}`,
    defaultBranch,
    isDefaultBranchRun: RECORDING_EVENTS.includes(event) && isOnDefaultBranch,
    jobStartMs,
    workflow: /\/\.github\/workflows\/(.+?)@/.exec(env('GITHUB_WORKFLOW_REF'))?.[1] ?? env('GITHUB_WORKFLOW'),
    job: env('GITHUB_JOB'),
    os: env('RUNNER_OS'),
  }
}
