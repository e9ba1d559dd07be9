import { setTimeout as sleep } from 'node:timers/promises'
import { getOctokit } from '@actions/github'
import { messageOf } from '../model/problem.ts'
import type { Annotation } from '../render/annotations.ts'
import type { Context } from './context.ts'
import { fetchForOctokit } from './http.ts'

export interface Check {
  name: string
  conclusion: 'success' | 'failure' | 'neutral'
  title: string
  summary: string
  annotations: Annotation[]
}

export interface CheckResult {
  url: string
  /** Whether the annotations went with it. If not, they go out as workflow commands. */
  isAnnotated: boolean
  /** Why not, and what to do about it. */
  remark?: string
}

interface Refusal {
  status?: number
  response?: { headers: Record<string, string | undefined> }
}

const TRY_MS = 10_000
const ALL_TRIES_MS = 22_000
const PAUSE_MS = 500

/** How long a rate limit asks to wait, if it is one. It may come as a 403, like a missing permission. */
function rateLimitMs(error: unknown): number | undefined {
  const { status, response } = error as Refusal
  const headers = response?.headers ?? {}
  if (headers['retry-after']) return Number(headers['retry-after']) * 1000
  if (headers['x-ratelimit-remaining'] === '0') return Number(headers['x-ratelimit-reset']) * 1000 - Date.now()
  return status === 429 || /rate limit/i.test(messageOf(error)) ? 60_000 : undefined
}

function remarkOn(error: unknown): string {
  const { status } = error as Refusal
  if (rateLimitMs(error) !== undefined)
    return "No check run: GitHub's rate limit is reached. In a large matrix, set check to on-failure."
  if (status === 403 || status === 404) {
    return 'No check run: the token may not write checks. Add "checks: write" to the job\'s permissions (a pull request from a fork never has it).'
  }
  return `No check run: ${messageOf(error).slice(0, 200)}.`
}

/** Loads the API's client ahead of need. */
export function prepareChecks(): void {
  try {
    getOctokit('unused')
  } catch {
    // It will fail again in createCheck, which says so.
  }
}

/** Never throws: the verdict does not depend on the Checks API. */
export async function createCheck(
  check: Check,
  token: string,
  { owner, repo, headSha, origin }: Context,
): Promise<CheckResult> {
  const { name, conclusion, title, summary } = check
  const deadline = Date.now() + ALL_TRIES_MS
  const post = async (annotations: Annotation[]) => {
    const { data } = await getOctokit(token, { request: { fetch: fetchForOctokit } }).rest.checks.create({
      owner,
      repo,
      name,
      head_sha: headSha,
      status: 'completed',
      conclusion,
      details_url: `${origin.repositoryUrl}/actions/runs/${origin.runId}`,
      output: {
        title,
        summary,
        annotations: annotations.map(({ level, line, ...rest }) => ({
          ...rest,
          annotation_level: level,
          start_line: line,
          end_line: line,
        })),
      },
      request: { signal: AbortSignal.timeout(Math.max(1, Math.min(TRY_MS, deadline - Date.now()))) },
    })
    return data.html_url ?? ''
  }

  if (!token) return { url: '', isAnnotated: false, remark: 'No check run: token is empty.' }
  try {
    try {
      return { url: await post(check.annotations), isAnnotated: true }
    } catch (error) {
      const { status = 500 } = error as Refusal
      if (status === 422 && check.annotations.length > 0) return { url: await post([]), isAnnotated: false }
      const waitMs = rateLimitMs(error) ?? (status >= 500 ? PAUSE_MS : Number.POSITIVE_INFINITY)
      if (!(waitMs <= TRY_MS)) throw error
      await sleep(Math.max(0, waitMs))
      return { url: await post(check.annotations), isAnnotated: true }
    }
  } catch (error) {
    return { url: '', isAnnotated: false, remark: remarkOn(error) }
  }
}
