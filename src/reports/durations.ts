const MS_PER_UNIT: Record<string, number> = { '': 1000, s: 1000, sec: 1000, ms: 1, us: 0.001, µs: 0.001, m: 60_000 }

/** Milliseconds to a microsecond, or nothing for a value that is no duration. */
export const milliseconds = (value: number): number | undefined =>
  value >= 0 && value < Number.POSITIVE_INFINITY ? Math.round(value * 1000) / 1000 : undefined

/** Seconds as writers spell them: `1.5`, `1e-3`, `1,234.5`, `1.234,5`, `0,123`, `12.5ms`, `00:01:02.5`. */
export function secondsToMs(text: string | undefined): number | undefined {
  if (!text) return undefined
  const plain = Number(text)
  if (!Number.isNaN(plain)) return milliseconds(plain * 1000)

  const [, hours, minutes, seconds] = /^(\d+):(\d+):([\d.]+)$/.exec(text) ?? []
  if (seconds) return milliseconds((Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) * 1000)

  const [, digits = '', unit = ''] = /^([\d.,]{1,30})([a-zµ]*)$/.exec(text.replace(/[\s'’]/g, '')) ?? []
  // Whichever mark comes last is the decimal one.
  const decimal = digits.replace(/[.,](?=.*[.,])/g, '').replace(',', '.')
  return milliseconds(Number.parseFloat(decimal) * (MS_PER_UNIT[unit] ?? Number.NaN))
}
