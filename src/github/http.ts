import { getProxyUrl, HttpClient } from '@actions/http-client'
import nodeFetch, { type RequestInit, type Response } from 'node-fetch'

const REQUEST_MS = 10_000

/**
 * `fetch`, through the runner's proxy and with a deadline. Node's own knows no proxy, and takes longer to load than
 * all of a small run's work.
 */
export async function fetchFromRunner(url: string, request: RequestInit = {}): Promise<Response> {
  const signal = request.signal ?? AbortSignal.timeout(REQUEST_MS)
  const agent = ({ href }: URL) => (getProxyUrl(href) ? new HttpClient('gate').getAgent(href) : undefined)
  try {
    return await nodeFetch(url, { ...request, signal, agent })
  } catch (error) {
    // The library's own messages quote the URL, which may be signed.
    throw new Error(signal.aborted ? 'no answer in time' : ((error as NodeJS.ErrnoException).code ?? 'no connection'))
  }
}

export async function download(url: string, signal: AbortSignal) {
  const { status, body } = await fetchFromRunner(url, { signal })
  return { status, body: body as AsyncIterable<Uint8Array> }
}
