import type { Intake } from '../intake.ts'
import { asObject, type JsonObject } from '../json.ts'
import { LONGEST_TOKEN, type Reader, Unreadable } from '../reader.ts'
import { lineReader } from '../text.ts'
import { DartRun } from './run.ts'

export const DART_MARK = /"protocolVersion"\s*:\s*"[\d.]+"\s*,\s*"runnerVersion"|"type"\s*:\s*"testStart"/
/** Of a line that is no event, this shows that it was one. */
const PART_OF_EVENT = /"testID"\s*:|"type"\s*:\s*"testStart"|"runnerVersion"\s*:/
/** Where an event starts after text that a test wrote with no newline. */
const EVENT_START = /\{"(?:protocolVersion|suite|group|test|testID|success)":/g
const MOST_STARTS = 10

/** A test may print JSON with a `type` too, so an event must also have its own key. */
const KEY_OF_TYPE = new Map<unknown, string>([
  ['start', 'protocolVersion'],
  ['suite', 'suite'],
  ['group', 'group'],
  ['testStart', 'test'],
  ['print', 'testID'],
  ['error', 'testID'],
  ['testDone', 'testID'],
  ['done', 'success'],
])

function parseEvent(text: string): JsonObject | undefined {
  if (!text.includes('"type"')) return undefined
  try {
    const event = asObject(JSON.parse(text))
    const key = KEY_OF_TYPE.get(event.type)
    return key && key in event ? event : undefined
  } catch {
    return undefined
  }
}

function eventIn(line: string): JsonObject | undefined {
  const whole = parseEvent(line)
  if (whole) return whole
  for (const { index } of [...line.matchAll(EVENT_START)].slice(-MOST_STARTS)) {
    // Skipping the remains of another event would lose it.
    const event = PART_OF_EVENT.test(line.slice(0, index)) ? undefined : parseEvent(line.slice(index))
    if (event) return event
  }
  return undefined
}

/** The JSON reporter of `dart test` and `flutter test`: one event a line, amid other output, of one run or several. */
export function dartReader(intake: Intake): Reader {
  let run: DartRun | undefined
  let lineNumber = 0
  let damagedLine: number | undefined
  /** The lines so far of an object that is indented, as by `jq`. */
  let indented = ''

  const onRecord = (text: string) => {
    const event = eventIn(text)
    if (!event) {
      if (PART_OF_EVENT.test(text)) damagedLine ??= lineNumber
    } else if (event.type === 'start') {
      run?.finish()
      run = new DartRun(intake)
    } else if (!(run ??= new DartRun(intake)).take(event)) damagedLine ??= lineNumber
  }

  const flush = () => {
    const text = indented
    indented = ''
    if (text) onRecord(text)
  }

  const onLine = (line: string) => {
    lineNumber++
    const continues = indented !== '' && indented.length < LONGEST_TOKEN && /^[\s}]/.test(line)
    if (!continues) flush()
    if (continues || line.trimEnd() === '{') indented += line
    else onRecord(line)
    if (line.startsWith('}')) flush()
  }

  return lineReader(onLine, () => {
    flush()
    run?.finish()
    if (damagedLine) throw new Unreadable('malformed-report', `has a cut-off or damaged event at line ${damagedLine}`)
    if (!run) throw new Unreadable('malformed-report', "has no whole event of Dart's JSON reporter")
  })
}
