const LONGEST_LINE = 500
const LINES_AFTER_HEADER = 8
const LAST_WORDS = 3
const MOST_CLUES = 5

/** Lines that every failure of a runner has. */
const BOILERPLATE =
  /^(?:FAILED:|Failure:|Failed|unknown file|Traceback .*|thread '.*panicked at \S+|Error Trace:.*|\S+\.\w+:\d+|Failed test .*)$/
/** A line that only announces a comparison. What was compared comes after it. */
const HEADER =
  /:$|\bexpect\(\w*\)|^assertion `|^Assert\.|^Expected\b|^expected:|^Failure\/Error:|Multiple Failures|^Failed asserting that two|^(?:got|assertion|operator|Value of):/
/** A line that says only that something failed, opens a value, or has left part of one out. */
const SAYS_LITTLE =
  /^(?:[\w.$]+(?:Error|Exception|Failure)\W*)?(?:assert (?:not )?(?:False|True|None|0|\[\]))?$|[{[(]$|(?:…|\.{3})(?!\s|$)|(?<=[\s,])(?:…|\.{3})|\[(?:Object|Array)\]/
const EXIT_CODE = /\bexit(?:ed)?(?: with)?(?: (?:error|non-zero|exit))* (?:code|status):? -?\d+\W*$/i
const SOUNDS_WRONG = /error|exception|fail|panic|fatal|assert|expected/i

const WORDS_OF_ANY_SCRIPT = /[\p{L}\p{N}_]/u

/** The lines of a failure's text that say something, `words` being what counts as saying. */
export function meaningfulLines(text: string, testName: string, words = WORDS_OF_ANY_SCRIPT): string[] {
  const lines = text.split('\n').map((line) => line.slice(0, LONGEST_LINE).trim())
  // PHPUnit and Minitest open with the test's name.
  const isName = (line: string) =>
    line.endsWith(`::${testName}`) || (line.startsWith(`${testName}(`) && line.endsWith(']:'))
  return lines.filter((line) => words.test(line) && !BOILERPLATE.test(line) && !isName(line))
}

/** The first line, with the lines that it announces. */
export const headlineOf = ([first = '', ...rest]: string[]): string =>
  HEADER.test(first) ? [first, ...rest.slice(0, LINES_AFTER_HEADER)].join(' ') : first

/** A failure with no words of its own, such as CTest's or `log.Fatal`, is known by the end of what it printed. */
export const lastWordsOf = (printed: string[]): string => printed.slice(-LAST_WORDS).join(' ')

/** The lines of a diff that differ. A list of steps, such as Playwright's, also has dashes, but no `+`. */
export function differencesIn(lines: string[]): string[] {
  const marked = lines.slice(1).filter((line) => /^[-+](?:\s|$)/.test(line) && !/^\+ +(?:where|and) /.test(line))
  const isDiff = marked.some((line) => line.startsWith('+'))
  return isDiff ? marked : lines.slice(1).filter((line) => line.includes(' != '))
}

/** Where the first line says little, the lines that say more: the message's own, or else those that the test printed. */
export function detailsOf(lines: string[], printed: () => string[]): string[] {
  const [first = '', ...rest] = lines
  if (rest.length === 0 && (first === '' || EXIT_CODE.test(first))) {
    const output = printed()
    const clues = output.filter((line) => SOUNDS_WRONG.test(line))
    return clues.length > 0 ? clues.slice(-MOST_CLUES) : output.slice(-LAST_WORDS)
  }
  if (!SAYS_LITTLE.test(first) && !EXIT_CODE.test(first)) return []
  const differences = differencesIn(lines)
  return differences.length > 0 ? differences : rest
}
