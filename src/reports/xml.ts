import { parser as saxParser } from 'sax'
import { DEEPEST_NESTING, LONGEST_TOKEN, type Reader, tooDeep, tooLong, Unreadable } from './reader.ts'

export type Attributes = Record<string, string | undefined>

export interface TextSink {
  add(text: string): unknown
}

/** One XML format. */
export interface Dialect {
  /** Returns where the element's text goes, that of its children too, or nothing to leave that as it is. */
  open(tag: string, attributes: Attributes): TextSink | undefined
  close(tag: string): void
  comment?(text: string): void
  /** The document ended, perhaps too soon. */
  end?(): void
}

/** Real writers do these things, and nothing is lost by them: colour codes as `&#27;`, a wrong or late declaration. */
const HARMLESS = /^(Invalid character entity|XML declaration (encoding|not at the start))/

function unreadable(error: Error, line: number, isAtEnd: boolean): Unreadable {
  const cause = error.message.split('\n', 1)[0] ?? ''
  if (cause.startsWith('Max buffer')) return tooLong('an attribute or comment')
  if (isAtEnd) return new Unreadable('malformed-report', 'is cut off: the XML ends before its root element does')
  return new Unreadable('malformed-report', `is not well-formed XML at line ${line}: ${cause}`)
}

/** The streaming base of every XML format. `dialectFor` is asked at each root element, and throws to refuse it. */
export function xmlReader(dialectFor: (root: string) => Dialect): Reader {
  const parser = saxParser(true, { maxBufferLength: LONGEST_TOKEN, multipleDocuments: true })
  const sinks: (TextSink | undefined)[] = []
  let sink: TextSink | undefined
  let dialect: Dialect | undefined
  let isAtEnd = false
  const endDocument = () => {
    const ended = dialect
    dialect = undefined
    ended?.end?.()
  }

  parser.onopentag = ({ name, attributes }) => {
    if (sinks.push(sink) > DEEPEST_NESTING) throw tooDeep()
    dialect ??= dialectFor(name)
    sink = dialect.open(name, attributes) ?? sink
  }
  parser.onclosetag = (name) => {
    dialect?.close(name)
    sink = sinks.pop()
    if (sinks.length === 0) endDocument()
  }
  parser.ontext = parser.oncdata = (text) => void sink?.add(text)
  parser.oncomment = (text) => dialect?.comment?.(text)
  parser.onerror = (error) => {
    if (HARMLESS.test(error.message)) return void parser.resume()
    endDocument()
    throw unreadable(error, parser.line + 1, isAtEnd)
  }

  return {
    write(bytes) {
      parser.write(bytes)
      // Long text would otherwise pile up to the buffer's limit, which is set high for attributes.
      parser.flush()
      // sax keeps chunks alive until it is asked to count their lines.
      void parser.line
    },
    end() {
      isAtEnd = true
      parser.close()
    },
  }
}
