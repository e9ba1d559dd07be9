import { MASK, maskFragments } from './fragments.ts'
import { SECRETS_IN_CONTEXT, spellings, TOKEN_SHAPES } from './secrets.ts'

const LONGEST_SHAPE = 4096

// XML cannot hold ESC, so writers leave `&#27;` or, as pytest does, `#x1B`.
const ESCAPE_SEQUENCE = /(?:\x1b|&#0*27;|&#x0*1[bB];|#x1B)(?:\[[0-?]{0,40}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,500}\x07?)/
// Control characters, line separators that some logs obey, and marks that reorder text.
const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/
/** A control character, a written-out escape or an ellipsis. */
const NEEDS_A_LOOK = new RegExp(`${CONTROL.source.slice(0, -1)}#…]|\\.{3}`)
const UNPRINTABLE = new RegExp(`${ESCAPE_SEQUENCE.source}|${CONTROL.source}`, 'g')

export const quoteRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** Not inside a longer word, a path or a dotted name, where it is the project's own. */
const standingAlone = (word: string): string => `(?<![\\w./\\\\])${quoteRegExp(word)}(?![\\w/\\\\]|\\.\\w)`

/** Makes text safe to keep: printable, with no secret in it. Applied once, as text enters Gate. */
export class Redactor {
  /** How much of a secret a cut can leave behind. */
  readonly margin: number
  readonly #literals: string[]
  readonly #secret: RegExp
  readonly #anySecret: RegExp
  readonly #words: readonly string[]
  readonly #word: RegExp | undefined

  /** `words` are secrets that may also be the name of a package or a test. Those keep their names. */
  constructor(secrets: readonly string[], words: readonly string[] = []) {
    const encoded = words.flatMap((word) => spellings(word).filter((spelling) => spelling !== word))
    const literals = [...new Set([...secrets.flatMap(spellings), ...encoded])].sort((a, b) => b.length - a.length)
    const shapes = [...SECRETS_IN_CONTEXT, ...TOKEN_SHAPES].map((shape) => shape.source)
    this.margin = Math.max(LONGEST_SHAPE, literals[0]?.length ?? 0)
    this.#literals = literals
    this.#secret = new RegExp([...shapes, ...literals.map(quoteRegExp)].join('|'), 'g')
    this.#anySecret = new RegExp(this.#secret.source)
    this.#words = words
    this.#word = words.length > 0 ? new RegExp(words.map(standingAlone).join('|'), 'g') : undefined
  }

  clean(text: string): string {
    const cleaned = this.cleanName(text)
    return this.#word ? cleaned.replace(this.#word, MASK) : cleaned
  }

  /** For a history's identity, whose spelling must never change: there a word has always been masked wherever it stood. */
  cleanWithWords(text: string): string {
    const longestFirst = this.#words.toSorted((a, b) => b.length - a.length)
    return longestFirst.reduce((done, word) => done.replaceAll(word, MASK), this.cleanName(text))
  }

  /** For the name of a test, a suite or a file. */
  cleanName(text: string): string {
    // Nearly all text is clean, and two narrow searches show that faster than one wide one.
    if (!NEEDS_A_LOOK.test(text) && !this.#anySecret.test(text)) return text
    // Colour codes go first, since one can sit in the middle of a secret.
    const printable = text.replace(/\r\n?/g, '\n').replace(UNPRINTABLE, '')
    return maskFragments(printable.replace(this.#secret, `$1$2${MASK}`), this.#literals)
  }
}
