import {
  constructFromEvents,
  EVENT_ID,
  type Event,
  FAILSAFE_SCHEMA,
  getScalarValue,
  mergeTag,
  parseEvents,
} from 'js-yaml'

export interface Yaml {
  documents: unknown[]
  /** The line of the key or item at a path or, if that came from an alias or is absent, of the nearest above it. */
  lineOf(path: readonly unknown[]): number
}

/** Aliases can make a small file expand without bound. */
const MOST_ALIASES = 1000

const keyOf = (path: readonly unknown[]): string => path.join('\0')

function offsetsOf(events: Event[], source: string): Map<string, number> {
  const offsets = new Map<string, number>()
  const open: { path: unknown[]; isMapping: boolean; children: number; key: unknown }[] = []
  for (const event of events) {
    if (event.type === EVENT_ID.POP) open.pop()
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) continue
    const parent = open.at(-1)
    const offset = 'start' in event ? event.start : 'valueStart' in event ? event.valueStart : event.anchorStart
    if (parent && (!parent.isMapping || parent.children % 2 === 0)) {
      parent.key = parent.isMapping && event.type === EVENT_ID.SCALAR ? getScalarValue(source, event) : parent.children
      if (offset >= 0) offsets.set(keyOf([...parent.path, parent.key]), offset)
    }
    if (parent) parent.children++
    if (event.type === EVENT_ID.MAPPING || event.type === EVENT_ID.SEQUENCE) {
      open.push({
        path: parent ? [...parent.path, parent.key] : [],
        isMapping: event.type === EVENT_ID.MAPPING,
        children: 0,
        key: '',
      })
    }
  }
  return offsets
}

/** Every value is read as text, so that a commit or a name of digits stays as it was typed. */
export function readYaml(source: string): Yaml {
  const events = parseEvents(source, {})
  const documents = constructFromEvents(events, {
    source,
    schema: FAILSAFE_SCHEMA.withTags(mergeTag),
    maxAliases: MOST_ALIASES,
  })
  const offsets = offsetsOf(events, source)
  // Entries are asked for in order, so lines are counted on from the last answer.
  let known = { offset: 0, line: 1 }
  const lineOf = (path: readonly unknown[]): number => {
    const offset = offsets.get(keyOf(path))
    if (offset === undefined) return path.length > 0 ? lineOf(path.slice(0, -1)) : 1
    const from = offset >= known.offset ? known : { offset: 0, line: 1 }
    known = { offset, line: from.line + source.slice(from.offset, offset).split('\n').length - 1 }
    return known.line
  }
  return { documents, lineOf }
}
