/** One way of failing, as hashes at three levels. Part of the stored format: a change makes known flakes unknown. */
export interface Signature {
  /** The headline with what varies masked, and the top frames. */
  masked: string
  /** Of the values compared in the stored first line. Absent where format 1 did not keep that line. */
  operands?: string | undefined
  /** Adds the compared values and the failing source line. Absent in format 1, as `coarse` is. */
  exact?: string | undefined
  /** The first five words with no digits, and the top frames. */
  coarse?: string | undefined
  /** What format 1 would have stored as `masked`. Never stored. */
  formerly?: string | undefined
}

/** A level stands in for the one below it once it has this many different signatures under it. */
const EXACT_UNDER_MASKED = 2
const MASKED_UNDER_COARSE = 3

/** Format 1 knew less. Its signature is taken for the earliest whole one that it could have been. */
function completed(old: Signature, whole: readonly Signature[], now: Signature): Signature {
  if (old.masked !== now.masked && old.masked !== now.formerly) return old
  const fits = ({ masked, operands }: Signature) => masked === now.masked && (old.operands ?? operands) === operands
  return whole.find(fits) ?? (fits(now) ? now : { ...now, exact: old.operands })
}

/** Tells which of a test's known signatures are the same way of failing as `now`, at the level that they call for. */
export function sameWayAs(now: Signature, known: readonly Signature[]): (signature: Signature) => boolean {
  const whole = known.filter(({ exact }) => exact)
  const read = (signature: Signature) => (signature.exact || !now.exact ? signature : completed(signature, whole, now))
  const all = known.map(read)
  const variety = (level: 'coarse' | 'masked', below: 'masked' | 'exact') =>
    now[level] ? new Set(all.filter((one) => one[level] === now[level]).map((one) => one[below])).size : 0

  let level: keyof Signature = 'exact'
  if (!now.exact || variety('masked', 'exact') >= EXACT_UNDER_MASKED) level = 'masked'
  if (variety('coarse', 'masked') >= MASKED_UNDER_COARSE) level = 'coarse'
  return (signature) => read(signature)[level] === now[level]
}
