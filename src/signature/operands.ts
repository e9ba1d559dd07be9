import { withValues } from './masks.ts'

const OPERATOR = /^(?:[=!]==?|<>)$/
/** Each stands right before a value that was compared. */
const LEAD =
  /^\W*(?:got|want(?:ed)?|expect(?:ed|ing)|actual|received|left|right|have|was|found|be|equals?|is|to|that|=)\W*$/i
const COMPARES = /\b(?:got|want(?:ed)?|expect(?:ed|ing)|actual|received|left|asserting)\b/i
/** A measurement against a bound is seldom the same twice. */
const BOUNDS = /\b(?:less|greater|more|fewer|below|above|within|between|least|most|close)\b| [<>]=? /i
/** How long an assertion was polled, which bounds no value. */
const PATIENCE = /\bwithin \d+ [a-z]*(?:second|minute)s?\.?$/i
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '<': '>' }

/** Splits at spaces, but not inside quotes or brackets. */
function wordsOf(line: string): string[] {
  const words = ['']
  const awaited: string[] = []
  for (let at = 0; at < line.length; at++) {
    const character = line.charAt(at)
    const opensQuote = /['"`]/.test(character) && !/\w/.test(line.charAt(at - 1))
    const closer = opensQuote ? character : CLOSERS[character]
    if (character === awaited.at(-1)) awaited.pop()
    else if (closer && !/['"`]/.test(awaited.at(-1) ?? '') && line.includes(closer, at + 1)) awaited.push(closer)
    if (character === ' ' && awaited.length === 0) words.push('')
    else words[words.length - 1] += character
  }
  return words
}

/** The values that an equality comparison in the line compared. Only those with digits, since masks hide no other. */
export function operandsOf(line: string): string[] {
  const words = wordsOf(withValues(line).replace(/\b(expected|actual|was|got|want|have)[:=](?=\S)/gi, '$1 '))
  const comparesInWords = COMPARES.test(line) && !BOUNDS.test(line.replace(PATIENCE, ''))
  const isOperand = (_: string, at: number) =>
    OPERATOR.test(words[at - 1] ?? '') ||
    OPERATOR.test(words[at + 1] ?? '') ||
    (comparesInWords && LEAD.test(words[at - 1] ?? ''))
  return words.filter((word, at) => /\d/.test(word) && isOperand(word, at))
}
