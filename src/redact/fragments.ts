export const MASK = '***'

const ELLIPSIS = /\.{3}|…/g
/** Shorter parts of a secret say little, and match ordinary words. */
const SHORTEST_END = 4
const SHORTEST_MIDDLE = 8

const hasEllipsis = (text: string): boolean => text.includes('...') || text.includes('…')

/** How much of the text that `take` reaches into is a part of the secret. `isEnd` knows its head or its tail. */
function reach(secret: string, take: (length: number) => string, isEnd: (part: string) => boolean): number {
  let found = 0
  for (let length = SHORTEST_END; ; length++) {
    const part = take(length)
    if (part.length < length || !secret.includes(part)) return found
    if (length >= SHORTEST_MIDDLE || isEnd(part)) found = length
  }
}

/** Runners shorten a long value to its head and its tail. Masks what they leave of a secret beside the ellipsis. */
export function maskFragments(text: string, secrets: readonly string[]): string {
  if (secrets.length === 0 || !hasEllipsis(text)) return text
  let [done, from] = ['', 0]
  for (const { 0: dots, index } of text.matchAll(ELLIPSIS)) {
    if (index < from) continue
    const end = index + dots.length
    const before = (length: number) => text.slice(Math.max(from, index - length), index)
    const after = (length: number) => text.slice(end, end + length)
    const head = Math.max(...secrets.map((secret) => reach(secret, before, (part) => secret.startsWith(part))))
    const tail = Math.max(...secrets.map((secret) => reach(secret, after, (part) => secret.endsWith(part))))
    done += text.slice(from, index - head) + (head ? MASK : '') + dots + (tail ? MASK : '')
    from = end + tail
  }
  return done + text.slice(from)
}
