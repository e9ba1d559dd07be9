import { SECRETS_IN_CONTEXT, spellings, TOKEN_SHAPES } from './secrets.ts'

export const MASK = '***'
const LONGEST_SHAPE = 4096

// XML cannot hold ESC, so writers leave `&#27;` or, as pytest does, `#x1B`.
const ESCAPE_SEQUENCE = /(?:\x1b|&#0*27;|&#x0*1[bB];|#x1B)(?:\[[0-?]{0,40}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,500}\x07?)/
// Control characters, line separators that some logs obey, and marks that reorder text.
const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/
const UNPRINTABLE = new RegExp(`${ESCAPE_SEQUENCE.source}|${CONTROL.source}`, 'g')

export const quoteRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** Makes text safe to keep: printable, with no secret in it. Applied once, as text enters Gate. */
export class Redactor {
  /** How much of a secret a cut can leave behind. */
  readonly margin: number
  readonly #secret: RegExp
  readonly #anySecret: RegExp

  constructor(secrets: readonly string[]) {
    const literals = [...new Set(secrets.flatMap(spellings))].sort((a, b) => b.length - a.length)
    const shapes = [...SECRETS_IN_CONTEXT, ...TOKEN_SHAPES].map((shape) => shape.source)
    this.margin = Math.max(LONGEST_SHAPE, literals[0]?.length ?? 0)
    this.#secret = new RegExp([...shapes, ...literals.map(quoteRegExp)].join('|'), 'g')
    this.#anySecret = new RegExp(this.#secret.source)
  }

  clean(text: string): string {
    // Nearly all text is clean, and three narrow searches show that faster than one wide one.
    if (!CONTROL.test(text) && !text.includes('#') && !this.#anySecret.test(text)) return text
    // Colour codes go first, since one can sit in the middle of a secret.
    const printable = text.replace(/\r\n?/g, '\n').replace(UNPRINTABLE, '')
    return printable.replace(this.#secret, `$1$2${MASK}`)
  }
}
