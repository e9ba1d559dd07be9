import { inspect } from 'node:util'
import { FAILSAFE_SCHEMA, load } from 'js-yaml'
import type { Declaration } from '../../model/test.ts'
import { ownMessage } from '../failure-text.ts'
import { asObject, asText, type JsonObject } from '../json.ts'

type Diagnostics = { message: string; trace: string; failedItself?: boolean } & Partial<Declaration>

/** Aliases can make a small block expand without bound. */
const MOST_ALIASES = 10
const STACK_FRAME = /\n +at .{1,500}:\d+/
const MESSAGE_KEYS = ['message', 'error']
const COMPARISON_KEYS = ['assertion', 'operator', 'expected', 'wanted', 'actual', 'found', 'got', 'diff', 'details']

function fieldsOf(yaml: string): JsonObject | undefined {
  try {
    return asObject(load(yaml, { schema: FAILSAFE_SCHEMA, json: true, maxAliases: MOST_ALIASES }))
  } catch {
    return undefined
  }
}

const show = (value: unknown): string =>
  typeof value === 'string' ? value : inspect(value, { breakLength: Number.POSITIVE_INFINITY })

/** Reads a failed point's YAML block. Producers often write blocks that are not valid YAML; those count as text. */
export function readDiagnostics(yaml: string, testName: string): Diagnostics {
  const fields = fieldsOf(yaml)
  if (!fields) return { message: ownMessage('', yaml), trace: yaml }

  const stated = MESSAGE_KEYS.map((key) => asText(fields[key]).trim()).find(Boolean)
  const comparison = COMPARISON_KEYS.filter((key) => fields[key]).map((key) => `${key}: ${show(fields[key])}`)
  const at = { ...fields, ...asObject(fields.at) }
  const atFile = asText(at.fileName ?? at.file)
  const place = atFile ? `${atFile}:${asText(at.lineNumber ?? at.line)}` : asText(fields.at)
  const [, file = atFile || undefined, line] = /^(.+):(\d+):\d+$/.exec(asText(fields.location)) ?? []
  // node:test and node-tap name the entry after the file whose process failed.
  const isLoadError = 'exitCode' in fields && /\.\w+$/.test(testName.trim())
  // Deno puts the stack inside the message.
  const holdsStack = !fields.stack && stated !== undefined && STACK_FRAME.test(stated)
  const stack = holdsStack ? stated : asText(fields.stack)
  return {
    message: (holdsStack ? undefined : (stated ?? comparison.join('\n'))) || ownMessage('', stack),
    trace: [stack, place].filter(Boolean).join('\n'),
    failedItself: fields.failureType === 'testCodeFailure',
    role: isLoadError ? 'load-error' : 'test',
    file,
    line: line ? Number(line) : undefined,
  }
}
