// A reporter for `node --test`. It writes a line of JSON for each event, which the hook reads once Node has exited.
import { EventEmitter } from 'node:events'
import { inspect } from 'node:util'
import { ENDED, type Failure, type Noted } from './events.ts'

interface TestEvent {
  type: string
  data: Pick<Noted, 'name' | 'nesting' | 'file' | 'line' | 'classname' | 'message'> & {
    type?: string
    skip?: string | boolean
    todo?: string | boolean
    details?: { type?: string; duration_ms: number; error?: Error & { failureType?: string; exitCode?: number | null } }
  }
}

const NOT_NEEDED = new Set(['test:stdout', 'test:dequeue', 'test:plan', 'test:coverage'])
const LISTENERS_A_REPORTER = 4

// Node warns of a leak on its own stream when it has three reporters, and gives none of them that stream.
EventEmitter.defaultMaxListeners += LISTENERS_A_REPORTER

function noted({ type, data }: TestEvent): Noted {
  const { name, nesting, file, line, classname, message, details } = data
  const error = details?.error
  // In the words of the `junit` reporter.
  const failure: Failure | undefined = error && {
    message: String(error.message ?? ''),
    trace: inspect(error, { breakLength: Number.POSITIVE_INFINITY }),
    type: error.failureType,
    exitCode: error.exitCode,
  }
  const kind = { isSuite: (details ?? data).type === 'suite', isSkipped: 'skip' in data, isTodo: 'todo' in data }
  return { type, name, nesting, file, line, classname, message, ms: details?.duration_ms, failure, ...kind }
}

async function* report(events: AsyncIterable<TestEvent>) {
  for await (const event of events) if (!NOT_NEEDED.has(event.type)) yield `${JSON.stringify(noted(event))}\n`
  yield `${JSON.stringify({ type: ENDED })}\n`
}

// Node takes the whole of a CommonJS module for its default export, and this is bundled as one.
Object.assign(module, { exports: report })
