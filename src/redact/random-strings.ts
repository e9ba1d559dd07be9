import { MASK } from './fragments.ts'

/** A long token, or the head and the tail that a runner left of one. */
const CANDIDATE = /(?<![\w+/=-])(?:[\w+/=-]{6,}(?:\.{3}|…)[\w+/=-]{6,}|[\w+/=-]{20,})/g
const WORD =
  /[A-Z]?[a-z]{3,}|(?<=[_/-])[a-z]{1,2}(?![A-Za-z0-9])|(?<![A-Za-z0-9])[A-Z]{2,}(?![a-z])|[/_=-]|(?<![A-Z0-9])\d+(?![A-Za-z0-9])/g
const LETTER_BESIDE_DIGIT = /[A-Za-z](?=\d)|\d(?=[A-Za-z])/g
const LONG_HEX = /[0-9a-f]{24}/i

/** Names and paths are mostly words. Keys are not, or keep switching between letters and digits. */
function looksRandom(token: string): boolean {
  const outsideWords = token.replace(WORD, '').length
  const switches = token.match(LETTER_BESIDE_DIGIT)?.length ?? 0
  return outsideWords > token.length * 0.35 || switches >= Math.max(5, token.length * 0.12) || LONG_HEX.test(token)
}

export const maskRandomStrings = (text: string): string =>
  text.replace(CANDIDATE, (token) => (looksRandom(token) ? MASK : token))
