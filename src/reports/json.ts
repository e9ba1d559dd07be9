import { JSONParser } from '@streamparser/json'
import { messageOf } from '../model/problem.ts'
import { LONGEST_TOKEN, type Reader, tooLong, Unreadable } from './reader.ts'
import { textReader } from './text.ts'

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

/** The streaming base of the JSON formats: gives each handler the values at its path, and keeps none. */
export function jsonDocument(handlers: Handlers[], onEnd: () => void): JsonDocument {
  const entries = handlers.flatMap((some) => Object.entries(some))
  const routes = entries.map(([path, handle]) => ({ steps: path.split('.'), handle }))
  const parser = new JSONParser({ paths: entries.map(([path]) => path), keepStack: false, stringBufferSize: 65_536 })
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

/** For a file that is one JSON document and nothing else. */
export const jsonReader = ({ write, end }: JsonDocument): Reader => textReader(write, end)
