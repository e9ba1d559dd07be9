type Mask = [RegExp, string]

/** What differs from one run to the next, whatever was being compared. */
const SURROUNDINGS: Mask[] = [
  [/^AssertionError: (?=assert )/, ''], // pytest adds it only if the values hold a quote
  [/(?:(?:\/private)?\/(?:tmp|var\/folders|var\/tmp)|[\\/]_?temp)[\\/][^\s'":,)]*/gi, '<tmp>'],
  [/\b\d{4}-\d\d-\d\d[T ][\d:.,+Z-]*|\b\d\d?:\d\d:\d\d(?:[.,]\d+)?/g, '#'], // times
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b0x[0-9a-f]+|(?<=@)[0-9a-f]{5,8}\b/gi, '#'], // UUIDs, addresses
  [/(?<=\.[a-z]{1,4}):\d+(?::\d+)?/g, ''], // line numbers
]

/** What often differs too, but may be the very thing that a test checks. */
const VALUES: Mask[] = [
  [/\d+(?:\.\d+)+(?:e[+-]?\d+)?/g, '#'], // decimals, IP addresses
  [/[\w-]{0,40}\.{3}[\w-]{1,40}/g, '…'], // what is left of a value that pytest shortened
  [/(?<![a-z0-9])(?=[a-f]{0,20}\d)[0-9a-f]{7,}(?![a-z0-9])/gi, '#'], // hex ids
  [/\d{4,}|\d+(?=\s?(?:[nµum]s|milliseconds)\b| ×)|(?<=goroutine )\d+/g, '#'],
]

/** Numbers that name a thing, however short they are. Format 1 did not know these. */
const IDS: Mask[] = [
  [/(?<=\b(?:pid|process|thread|task|operation|port)[ =:#]{1,2})\d+\b(?!\.\d)/gi, '#'],
  [/(?<=\blocalhost:|\b\d+(?:\.\d+){3}:|\[::1\]:)\d+/g, '#'],
]

const masking =
  (masks: Mask[]) =>
  (line: string): string =>
    masks.reduce((text, [pattern, mask]) => text.replace(pattern, mask), line).replace(/\s+/g, ' ')

export const withValues = masking([...SURROUNDINGS, ...IDS])
export const masked = masking([...SURROUNDINGS, ...IDS, ...VALUES])
export const maskedAsInFormat1 = masking([...SURROUNDINGS, ...VALUES])
export const withoutDigits = masking([...SURROUNDINGS, ...VALUES, [/[\d#]+/g, '#']])
