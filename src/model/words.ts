export const number = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',')

export const count = (value: number, noun: string, plural = `${noun}s`): string =>
  `${number(value)} ${value === 1 ? noun : plural}`

export const shortCommit = (commit: string): string => commit.slice(0, 7) || 'an unknown commit'

export function someOf(items: readonly string[], most: number): string {
  const rest = items.length - most
  return items.slice(0, most).join(', ') + (rest > 0 ? ` and ${number(rest)} more` : '')
}

/** At most `most` characters, never ending in half of a surrogate pair. */
export const clip = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`
  if (ms < 59_950) return `${(ms / 1000).toFixed(ms < 9995 ? 2 : 1)} s`
  const seconds = Math.round(ms / 1000)
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`
}

/** Rounds down, so that 100% means all. */
export const percent = (share: number): string => `${Math.floor(share * 1000 + 1e-9) / 10}%`

export const durationOrDash = (ms: number | undefined): string => (ms === undefined ? '–' : duration(ms))

/** Such as `+12%`. Empty when there is nothing to compare. */
export function relativeChange(before: number | undefined, after: number | undefined): string {
  if (!before || after === undefined) return ''
  const change = Math.round((after / before - 1) * 100)
  return `${change > 0 ? '+' : ''}${change}%`
}

export const dateAndTime = (time: number): string => new Date(time).toISOString().slice(0, 16).replace('T', ' ')
