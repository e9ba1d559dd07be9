import { type JsonDocument, noTests } from './json.ts'
import { type Reader, Unreadable } from './reader.ts'
import { textReader } from './text.ts'

/** Enough of the text so far to hold an opening that a chunk's end has split. */
const LONGEST_OPENING = 500
const [QUOTE, BACKSLASH, OPENER, CLOSER] = [0x22, 0x5c, 0x7b, 0x7d]

/** Finds where an object ends, since the parser takes whatever follows it for an error. */
class Braces {
  #depth = 0
  #isInString = false
  #isEscaped = false

  /** The length of the part of `text` that completes the object, if it does. */
  closedAfter(text: string): number | undefined {
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (this.#isEscaped) this.#isEscaped = false
      else if (code === QUOTE) this.#isInString = !this.#isInString
      else if (this.#isInString) this.#isEscaped = code === BACKSLASH
      else if (code === OPENER) this.#depth++
      else if (code === CLOSER && --this.#depth === 0) return at + 1
    }
    return undefined
  }
}

/** Reads each JSON object that starts with `opening`, as when several runs share a file, and passes over other text. */
export function embeddedJsonReader(opening: RegExp, nextDocument: () => JsonDocument): Reader {
  let open: { document: JsonDocument; braces: Braces } | undefined
  let outside = ''
  let hasReport = false
  let hasOtherText = false

  const finish = (document: JsonDocument) => {
    try {
      document.end()
      hasReport = true
    } catch (error) {
      // A test may print an object that opens alike. The report is still to come.
      if (!(error instanceof Unreadable && error.kind === 'foreign')) throw error
    }
  }

  const onText = (chunk: string) => {
    let text = outside + chunk
    outside = ''
    while (text) {
      if (!open) {
        const at = text.search(opening)
        // What is left over may be the start of an opening, so it does not count yet.
        hasOtherText ||= /\S/.test(text.slice(0, at < 0 ? -LONGEST_OPENING : at))
        if (at < 0) {
          outside = text.slice(-LONGEST_OPENING)
          return
        }
        text = text.slice(at)
        open = { document: nextDocument(), braces: new Braces() }
      }
      const length = open.braces.closedAfter(text)
      open.document.write(text.slice(0, length))
      if (length === undefined) return
      finish(open.document)
      open = undefined
      text = text.slice(length)
    }
  }

  return textReader(onText, () => {
    open?.document.end()
    if (hasReport) return
    if (!hasOtherText && !outside.trim()) throw noTests()
    throw new Unreadable('malformed-report', 'has other text and JSON that lists no tests. Did the runner die early?')
  })
}
