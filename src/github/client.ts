import { getOctokit } from '@actions/github'
import { retry } from '@octokit/plugin-retry'
import { messageOf } from '../model/problem.ts'
import { fetchFromRunner } from './http.ts'

/** Who calls the REST API, and about which repository. */
export interface Access {
  token: string
  owner: string
  repo: string
}

type Client = ReturnType<typeof getOctokit>
type Plugin = Parameters<typeof getOctokit>[2] & {}

interface Refusal {
  status?: number
  response?: { headers: Record<string, string | number | undefined> }
}

const PAUSE_MS = 500
const LONGEST_WAIT_MS = 5000
/** Asking again changes nothing. A rate limit is waited out for as long as it says. */
const FINAL_STATUSES = [400, 401, 403, 404, 409, 410, 422, 429, 451]

export const statusOf = (error: unknown): number | undefined => (error as Refusal).status

/** How long a rate limit asks to wait, if it is one. It may come as a 403, like a missing permission. */
export function rateLimitMs(error: unknown): number | undefined {
  const headers = (error as Refusal).response?.headers ?? {}
  if (headers['retry-after']) return Number(headers['retry-after']) * 1000
  if (headers['x-ratelimit-remaining'] === '0') return Number(headers['x-ratelimit-reset']) * 1000 - Date.now()
  return statusOf(error) === 429 || /rate limit/i.test(messageOf(error)) ? 60_000 : undefined
}

/** The token may not do that, or may not see that it exists. */
export const isForbidden = (error: unknown): boolean =>
  [403, 404].includes(statusOf(error) ?? 0) && rateLimitMs(error) === undefined

const waitOutShortLimits: Plugin = (octokit) =>
  octokit.hook.error('request', (error) => {
    const waitMs = rateLimitMs(error)
    if (waitMs === undefined || !(waitMs <= LONGEST_WAIT_MS)) throw error
    const { retryRequest } = (octokit as Client & ReturnType<typeof retry>).retry
    throw retryRequest(error as Parameters<typeof retryRequest>[0], 1, Math.ceil(Math.max(0, waitMs) / PAUSE_MS))
  })

let client: Client | undefined
let isLoaded = false

function newClient(token: string): Client {
  const options = {
    request: { fetch: fetchFromRunner },
    retry: { retries: 1, retryAfterBaseValue: PAUSE_MS, doNotRetry: FINAL_STATUSES },
  }
  return getOctokit(token, options, waitOutShortLimits, retry)
}

/** The step's one client. A call gets two tries of ten seconds. */
export const clientOf = ({ token }: Access): Client => (client ??= newClient(token))

/** Loads its libraries ahead of need. A fault will come again with the first call, which reports it. */
export function loadClient(): void {
  if (isLoaded) return
  isLoaded = true
  fetchFromRunner('data:,').catch(() => {})
  try {
    newClient('unused')
  } catch {}
}
