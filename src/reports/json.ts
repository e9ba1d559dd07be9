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

/** The streaming base of the JSON formats: gives each value at `paths`, with its key or index, and keeps none. */
export function jsonReader(
  paths: string[],
  onValue: (value: unknown, key: unknown) => void,
  onEnd: () => void,
): Reader {
  const parser = new JSONParser({ paths, keepStack: false, stringBufferSize: 65_536 })
  let sinceValue = 0
  parser.onValue = ({ value, key }) => {
    sinceValue = 0
    onValue(value, key)
  }
  const onText = (text: string) => {
    try {
      parser.write(text)
    } catch (error) {
      if (error instanceof Unreadable) throw error
      throw new Unreadable('malformed-report', `is not valid JSON: ${messageOf(error).slice(0, 100)}`)
    }
    sinceValue += text.length
    if (sinceValue > LONGEST_TOKEN) throw tooLong('an entry')
  }
  return textReader(onText, () => {
    if (!parser.isEnded) throw new Unreadable('malformed-report', 'is cut off: the JSON ends too soon')
    onEnd()
  })
}
