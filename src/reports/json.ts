import { JSONParser } from '@streamparser/json'
import { messageOf } from '../model/problem.ts'
import { LONGEST_TOKEN, type Reader, tooLong, Unreadable } from './reader.ts'
import { textReader } from './text.ts'

const PIECE_LENGTH = 65_536

export type JsonObject = Record<string, unknown>

export const asObject = (value: unknown): JsonObject =>
  typeof value === 'object' && value ? (value as JsonObject) : {}

/** Text fields are sometimes numbers, and sometimes lists of lines. */
export function asText(value: unknown): string {
  if (Array.isArray(value)) return value.filter((line) => typeof line === 'string').join('\n')
  return typeof value === 'string' || typeof value === 'number' ? String(value) : ''
}

export const noTests = (): Unreadable => new Unreadable('foreign', 'is JSON, but lists no tests')

/** What to do with each value at a path such as `$.tests.*`. */
export type Handlers = Record<string, (value: unknown) => void>

/** One format whose report is a JSON object. Keys come in any order, so only the end tells whose a document is. */
export interface JsonDialect {
  handlers: Handlers
  /** The document is whole. Returns whether it was in this format. */
  end(): boolean
}

/** Reads one JSON document, in pieces. */
export interface JsonDocument {
  write(text: string): void
  end(): void
}

type Route = { steps: string[]; handle: Handlers[string] }

/** Keeps no value once it has been handled. */
function streamed(routes: Route[], onEnd: () => void): JsonDocument {
  const paths = routes.map(({ steps }) => steps.join('.'))
  const parser = new JSONParser({ paths, keepStack: false, stringBufferSize: 65_536 })
  let sinceValue = 0
  parser.onValue = ({ value, key, stack }) => {
    sinceValue = 0
    const fits = (step: string, depth: number) =>
      depth === 0 || step === '*' || step === (depth === stack.length ? key : stack[depth]?.key)
    for (const { steps, handle } of routes) if (steps.length === stack.length + 1 && steps.every(fits)) handle(value)
  }
  return {
    write(text) {
      try {
        parser.write(text)
      } catch (error) {
        if (error instanceof Unreadable) throw error
        throw new Unreadable('malformed-report', `is not valid JSON: ${messageOf(error).slice(0, 100)}`)
      }
      sinceValue += text.length
      if (sinceValue > LONGEST_TOKEN) throw tooLong('an entry')
    },
    end() {
      if (!parser.isEnded) throw new Unreadable('malformed-report', 'is cut off: the JSON ends too soon')
      onEnd()
    },
  }
}

/** In the order in which streaming would: an object's values before the object. */
function walk(value: unknown, routes: Route[], depth: number): void {
  const deeper = routes.filter(({ steps }) => steps.length > depth + 1)
  const entries = deeper.length > 0 ? Object.entries(asObject(value)) : []
  for (const [key, inner] of entries) {
    const fitting = deeper.filter(({ steps }) => steps[depth + 1] === '*' || steps[depth + 1] === key)
    if (fitting.length > 0) walk(inner, fitting, depth + 1)
  }
  for (const { steps, handle } of routes) if (steps.length === depth + 1) handle(value)
}

/**
 * The base of the JSON formats: gives each handler the values at its path. `JSON.parse` is several times as fast as
 * streaming, which is left for a document that is large, or broken so that only its start can be shown.
 */
export function jsonDocument(handlers: Handlers[], onEnd: () => void): JsonDocument {
  const routes = handlers.flatMap(Object.entries).map(([path, handle]) => ({ steps: path.split('.'), handle }))
  let held = ''
  let stream: JsonDocument | undefined
  const release = (): JsonDocument => {
    const text = held
    held = ''
    stream ??= streamed(routes, onEnd)
    for (let at = 0; at < text.length;) {
      // A piece must not end inside a surrogate pair.
      const end = at + PIECE_LENGTH + Number((text.codePointAt(at + PIECE_LENGTH - 1) ?? 0) > 0xffff)
      stream.write(text.slice(at, end))
      at = end
    }
    return stream
  }
  return {
    write(text) {
      held += text
      if (stream || held.length > LONGEST_TOKEN) release()
    },
    end() {
      const value = stream ? undefined : parsed(held)
      if (value === undefined) return release().end()
      held = ''
      walk(value, routes, 0)
      onEnd()
    },
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** For a file that is one JSON document and nothing else. */
export const jsonReader = ({ write, end }: JsonDocument): Reader => textReader(write, end)
