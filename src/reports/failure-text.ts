/** A line of a stack trace or of a source listing, in any of the languages that Gate knows. */
const STACK_LINE =
  /^\s*(?:at \S.*(?:\d|\)|\{)$|❯ |File ".*", line \d|(?:# )?\S+\.\w+:\d+(?::\d+)?(?::in .*)?$|\S+\.py:\d+: [\w ]*$|>? *\d+ \||stack backtrace:|note: run with `RUST_BACKTRACE)/
/** Python's traces open with frames or source, and end with the message. */
const PYTHON_TRACE = /^E {3}|^Traceback \(most recent/m
const EXCEPTION_TYPE = /^[\w.$:\\]*(?:Error|Exception)$/
/** Some writers give every failure the same message. */
const SAYS_NOTHING = /^(?:test |assertion )?(?:failed|failure|error)\.?$/i
const MOST_LINES = 60

const RUNTIME_FRAME =
  /[\t ]+at (?:java\.|jdk\.|sun\.reflect\.|org\.junit\.(?:platform|jupiter\.engine)\.|org\.apache\.maven\.surefire\.|System\.(?:Reflection|Runtime)).*\n/
const RUNTIME_FRAMES = new RegExp(`(\\n${RUNTIME_FRAME.source})(?:${RUNTIME_FRAME.source})+`, 'g')

/** Most of a JVM or .NET trace is the runtime calling the test. Of each stretch of such frames, the first stays. */
export const withoutRuntimeFrames = (trace: string): string => trace.replace(RUNTIME_FRAMES, '$1')

/** The lines of `text` up to its first frame. */
function leadOf(text: string): string[] {
  const lead: string[] = []
  for (const line of text.split('\n', MOST_LINES)) {
    if (!STACK_LINE.test(line.slice(0, 500))) {
      if (lead.length > 0 || line.trim()) lead.push(line)
    } else if (lead.length > 0) break
  }
  return lead
}

function pythonMessage(trace: string): string {
  const marked = trace.match(/^E {3}.*/gm)?.map((line) => line.slice(1).trim())
  return marked?.join('\n') ?? trace.split('\n').findLast((line) => /^[A-Za-z]/.test(line)) ?? ''
}

/**
 * A failure's own words. Writers put them in an attribute, at the top of the trace or both, and the attribute is
 * often cut short, so the trace's version wins where it is plainly the same message.
 */
export function ownMessage(stated: string, trace: string, type = ''): string {
  const message = stated.trim()
  if (PYTHON_TRACE.test(trace)) return withType(message || pythonMessage(trace), type)

  const lead = leadOf(trace)
  if (SAYS_NOTHING.test(message)) return withType(lead.join('\n').trim() || message, type)
  const opening = (message.split('\n', 1)[0] ?? '').slice(0, 200).replace(/\.{3}$/, '')
  const start = lead.findIndex((line) => line.includes(opening))
  const fromTrace = start < 0 ? '' : lead.slice(start).join('\n').trim()
  return withType(fromTrace.length >= message.length ? fromTrace : message, type)
}

const withType = (message: string, type: string): string =>
  EXCEPTION_TYPE.test(type) && !message.includes(type) ? [type, message].filter(Boolean).join(': ') : message
