import { MASK, maskFragments } from './fragments.ts'

/** How the name of a secret ends. */
const KEY =
  /pass(?:word|wd|phrase)|(?<![a-z])(?:pass|pwd|sig|auth)|secret|token|(?:api|access|private|secret|signing|account|encryption|license)[_ -]?key|credentials?|cookie|session[_-]?id/
const MENTIONS_KEY = new RegExp(KEY.source, 'i')

const withKey = (pattern: RegExp) => new RegExp(pattern.source.replace('KEY', `(?:${KEY.source})`), 'gim')

/** In each, the group `value` is the secret, and all before it is context. */
const FORMS = [
  /KEY(?:\\?["'])?\]? ?(?:[=!]==?|=>|[:=]) ?b?(?<quote>\\?["'`])(?<value>(?:(?!\k<quote>)(?:\\.|.)){1,2000})/, // quoted
  /[?&](?:amp;)?[\w.-]{0,40}KEY=(?<value>[^\s&#'"]+)/, // a URL's query
  /; ?[\w ]{0,20}KEY ?= ?(?<value>[^;\n]{1,200})(?=;)/, // a connection string
  /KEY ?= ?(?![='"`>]|b['"]|\\["']|\*\*\*)(?<value>\S*[^\s,;)'"])/,
  /KEY(?:\\?["'])?: ?(?![:'"`{[]|b['"]|\\["']|\*\*\*)(?<value>\S{3,2000}[^\s,;}])/,
  /--[\w-]{0,40}KEY(?: |["'], ["'])(?!-)(?<value>[^\s'"]+)/, // a command line
  /<[\w:]{0,40}KEY>(?<value>[^<\n]+)/,
].map(withKey)

const NO_VALUE = /^(?:null|nil|None|undefined|true|false|\*\*\*)$/i
/** As in `invalid token: expired`, or `PASS: TestCart`. */
const PROSE = /^(?:token|credentials?|cookie|auth|sig|secret): [a-z]+\W?$|^pass: /i
const SHORTEST_REPEATED = 8

/** Masks the values of keys such as `password`, and the same values wherever else the text has them. */
export function maskKeyedValues(text: string): string {
  if (!MENTIONS_KEY.test(text)) return text
  const found: string[] = []
  const mask = (whole: string, ...rest: unknown[]) => {
    const { value } = rest.at(-1) as { value: string }
    if (NO_VALUE.test(value) || PROSE.test(whole)) return whole
    if (value.length >= SHORTEST_REPEATED) found.push(value)
    return whole.slice(0, -value.length) + MASK
  }
  const keyed = FORMS.reduce((done, form) => done.replace(form, mask), text)
  return maskFragments(
    found.reduce((done, value) => done.replaceAll(value, MASK), keyed),
    found,
  )
}
