import { once } from 'node:events'
import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http'
import { text } from 'node:stream/consumers'
import { HttpClient } from '@actions/http-client'

interface Request {
  method?: string
  headers?: OutgoingHttpHeaders
  body?: string
  signal: AbortSignal
}

/** The toolkit's client knows the runner's proxy settings, but takes no deadline. */
async function send(url: string, { method = 'GET', headers, body, signal }: Request): Promise<IncomingMessage> {
  const timedOut = once(signal, 'abort').then(() => Promise.reject(new Error('no answer in time')))
  const { message } = await Promise.race([new HttpClient('gate').request(method, url, body ?? null, headers), timedOut])
  timedOut.catch((error) => message.destroy(error))
  return message.on('error', () => {})
}

export async function download(url: string, signal: AbortSignal) {
  const message = await send(url, { signal })
  return { status: message.statusCode ?? 0, body: message }
}

/** As much of `fetch` as Octokit uses. Loading the real one takes longer than all of a small run's own work. */
export async function fetchForOctokit(url: string, request: Request) {
  const message = await send(url, request)
  const body = await text(message)
  const headers = new Map(Object.entries(message.headers).map(([name, value]) => [name, String(value)]))
  return {
    url,
    status: message.statusCode,
    statusText: message.statusMessage,
    headers,
    text: async () => body,
    arrayBuffer: async () => body,
  }
}
