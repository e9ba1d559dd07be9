import { Misuse } from '../model/problem.ts'
import type { JobId } from '../model/result.ts'
import { clip } from '../model/words.ts'
import type { JobContext } from './context.ts'

export interface Naming {
  matrix: string
  name: string
  historyKey: string
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null

const withSortedKeys = (_: string, value: unknown) =>
  isObject(value) && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value

const leavesOf = (value: unknown): string[] =>
  isObject(value) ? Object.values(value).flatMap(leavesOf) : value === null ? [] : [String(value)]

function parseMatrix(text: string): unknown {
  try {
    return JSON.parse(text || 'null')
  } catch {
    throw new Misuse(`matrix takes JSON, such as the value of toJSON(matrix), not "${clip(text, 100)}".`)
  }
}

/** The key is part of every stored history's name, so it must never change its spelling. */
export function jobIdOf({ workflow, job, os }: JobContext, given: Naming, redact: (text: string) => string): JobId {
  const matrix = parseMatrix(given.matrix)
  const values = leavesOf(matrix)
  const parts = [workflow, job, values.length > 0 && JSON.stringify(matrix, withSortedKeys), os, given.name]
  const jobName = values.length > 0 ? `${job} (${clip(redact(values.join(', ')), 150)})` : job
  return {
    key: redact(given.historyKey || parts.filter(Boolean).join(' / ')),
    name: redact([jobName, given.name].filter(Boolean).join(' / ')),
  }
}

export const checkNameOf = ({ name }: JobId): string => clip(['Gate', name].filter(Boolean).join(' / '), 255)
