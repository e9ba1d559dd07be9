import { fitsPieces } from '../model/wildcards.ts'

const MOST_TITLE_WORDS = 100
const QUOTED = /'((?:[^'\\\n]|\\.){1,500})'|"((?:[^"\\\n]|\\.){1,500})"|`([^`\n]{1,500})`/g
const IDENTIFIER = /[\p{L}\p{N}_]+/gu
/** A call that takes a title: `it(`, `describe.skip(`, or the second pair of brackets of `test.each(…)(`. */
const TITLED_CALL =
  /(?:(?<![\w.$])(?:describe|context|suite|it|test|specify)(?:\.(?!each\b|for\b|\w+If\b)\w+){0,3}|[)`])\(\s*((?:[^,'"`()\n]|\(\)|'(?:[^'\\\n]|\\.){0,500}'|"(?:[^"\\\n]|\\.){0,500}"|`[^`\n]{0,500}`){1,100}),/g
/** What `each` and template strings fill in. */
const PLACEHOLDER = /%[sdifjoOp#$]|\$\{[^}]*\}|\$[\w.#]+/
const HOLE = '\0'

const unescaped = (quoted: string): string => quoted.slice(1, -1).replace(/\\(.)/g, '$1')

export const firstWord = (title: string): string => title.split(' ', 1)[0] ?? ''

/** The literal pieces of a title's expression. Anything may stand between them. */
function piecesOf(expression: string): string[] {
  const code = (between: string) => (/[^\s+]/.test(between) ? HOLE : '')
  let [title, from] = ['', 0]
  for (const { 0: quoted, index } of expression.matchAll(QUOTED)) {
    title += code(expression.slice(from, index)) + unescaped(quoted).split(PLACEHOLDER).join(HOLE)
    from = index + quoted.length
  }
  // `describe(Cart, …)` and `describe(Cart.name, …)` are titled by the name.
  if (from === 0) return /^[A-Z]\w*(?:\.name)?$/.test(expression) ? [expression.replace('.name', '')] : ['', '']
  return (title + code(expression.slice(from))).trim().split(HOLE)
}

/** Whether a title is one part, or several joined as nested `describe` titles are. `isPart` gets the place of its first word. */
function isJoinedFrom(title: string, isPart: (part: string, start: number) => boolean): boolean {
  const words = title.split(' ')
  if (words.length > MOST_TITLE_WORDS) return false
  const starts = [0]
  for (let end = 1; end <= words.length; end++) {
    const isJoiner = /^[>›]$/.test(words[end - 1] ?? '') && starts.includes(end - 1)
    if (isJoiner || starts.some((start) => isPart(words.slice(start, end).join(' '), start))) starts.push(end)
  }
  return starts.includes(words.length)
}

/** The test titles that one source file can make. */
export class Titles {
  readonly text: string
  #literals: Set<string> | undefined
  #identifiers: Set<string> | undefined
  #patterns: string[][] | undefined

  constructor(text: string) {
    this.text = text
  }

  /** The title stands in the source, as a name or as one or more strings. */
  hasWritten(title: string): boolean {
    if (!this.text.includes(title.slice(title.lastIndexOf(' ') + 1))) return false
    this.#identifiers ??= new Set(this.text.match(IDENTIFIER))
    const literals = (this.#literals ??= new Set(this.text.match(QUOTED)?.map((quoted) => unescaped(quoted).trim())))
    return this.#identifiers.has(title) || isJoinedFrom(title, (part) => literals.has(part))
  }

  /** A JavaScript file's calls can make the title. One that is wholly computed fits anything, but only under another. */
  canMake(title: string): boolean {
    const patterns = this.#titlePatterns()
    const isComputed = (pieces: string[]) => !/[\p{L}\p{N}]/u.test(pieces.join(''))
    return isJoinedFrom(title, (part, start) =>
      patterns.some((pieces) => fitsPieces(pieces, part) && (start > 0 || !isComputed(pieces))),
    )
  }

  /** The words that those titles can start with. Undefined if the outermost starts with a placeholder. */
  firstWords(): Set<string> | undefined {
    const patterns = this.#titlePatterns()
    const isFixed = ([first = '', ...rest]: string[]) => rest.length === 0 || first.includes(' ')
    const [outermost] = patterns.filter((pieces) => pieces.join('') !== '')
    return outermost && !isFixed(outermost)
      ? undefined
      : new Set(patterns.filter(isFixed).map(([first = '']) => firstWord(first)))
  }

  #titlePatterns(): string[][] {
    // After `)`, only a string is a title: `wrap(a)(b, c)` is any curried call.
    const isTitle = ([call, expression = '']: RegExpMatchArray) => /^\w/.test(call) || /^['"`]/.test(expression)
    this.#patterns ??= [...this.text.matchAll(TITLED_CALL)]
      .filter(isTitle)
      .map(([, expression = '']) => piecesOf(expression.trim()))
    return this.#patterns
  }
}
