import type { ComponentChildren } from 'preact'
import { percent, relativeChange } from '../../model/words.ts'

export type Tone = 'good' | 'bad' | 'warn' | 'plain'

export const Figure = ({
  label,
  value,
  tone = 'plain',
  children,
}: {
  label: string
  value: string
  tone?: Tone
  children?: ComponentChildren
}) => (
  <div class="figure">
    <span class="muted">{label}</span>
    <strong class={tone}>{value}</strong>
    {children && <small class="muted">{children}</small>}
  </div>
)

interface Pair {
  before: number | undefined
  now: number | undefined
  /** Which way is the better one, if either is. */
  better?: 'higher' | 'lower'
  /** Show the difference in percentage points. */
  isShare?: boolean
}

export function Delta({ before, now, better, isShare }: Pair) {
  if (before === undefined || now === undefined) return null
  const points = Math.round((now - before) * 1000) / 10
  const text = isShare ? `${points > 0 ? '+' : ''}${points} pt` : relativeChange(before, now)
  const isLevel = !better || /^-?0\D*$/.test(text)
  return <span class={isLevel ? 'muted' : now > before === (better === 'higher') ? 'good' : 'bad'}>{text}</span>
}

/** A figure of this period, against the one before. */
export const Trend = ({ label, show, ...pair }: Pair & { label: string; show: (value: number) => string }) => (
  <Figure label={label} value={pair.now === undefined ? '–' : show(pair.now)}>
    {pair.before !== undefined ? (
      <>
        <Delta {...pair} /> from {show(pair.before)}
      </>
    ) : (
      'nothing to compare with'
    )}
  </Figure>
)

export const Badge = ({ tone, children }: { tone: Tone; children: ComponentChildren }) => (
  <span class={`badge ${tone}`}>{children}</span>
)

export const Share = ({ share }: { share: number }) => (
  <span class="share">
    <span class="track">
      <span style={{ width: `${share * 100}%` }} />
    </span>
    {percent(share)}
  </span>
)
