import type { RunSummary } from '../../insights/runs.ts'
import type { TestStats } from '../../insights/test-stats.ts'
import type { Outcome } from '../../model/attempts.ts'
import type { TestName } from '../../model/test.ts'
import { dateAndTime, durationOrDash } from '../../model/words.ts'
import { linkTo } from '../route.ts'
import { Badge, type Tone } from './figures.tsx'
import type { Column } from './table.tsx'

export const TONES: Record<Outcome, Tone> = {
  passed: 'good',
  failed: 'bad',
  crashed: 'bad',
  recovered: 'warn',
  skipped: 'plain',
  'not-run': 'plain',
}

export const TestLink = ({ suite, name }: TestName) => (
  <a class="test" href={linkTo('test', { suite, name })}>
    {name || '(unnamed test)'}
    {!name.includes(suite) && <small class="muted">{suite}</small>}
  </a>
)

export const RunLink = ({ uid, commit, time }: Pick<RunSummary, 'uid' | 'commit' | 'time'>) => (
  <a class="test" href={linkTo('run', { id: uid })}>
    <code>{commit.slice(0, 7) || 'no commit'}</code>
    <small class="muted">{dateAndTime(time)}</small>
  </a>
)

/** Oldest first. Failures are taller as well as red. */
export const Strip = ({ results }: { results: Outcome[] }) => (
  <span class="strip" role="img" aria-label={`Latest results, oldest first: ${results.join(', ')}`}>
    {results.map((outcome, index) => (
      <i key={index} class={TONES[outcome]} title={outcome} />
    ))}
  </span>
)

export const OutcomeBadge = ({ outcome }: { outcome: Outcome }) => (
  <Badge tone={TONES[outcome]}>{outcome.replace('-', ' ')}</Badge>
)

export const TEST_COLUMN: Column<TestName> = {
  title: 'Test',
  kind: 'wide',
  cell: ({ suite, name }) => <TestLink suite={suite} name={name} />,
}
export const P50_COLUMN: Column<TestStats> = {
  title: 'p50',
  kind: 'number',
  cell: ({ p50Ms }) => durationOrDash(p50Ms),
}
export const P95_COLUMN: Column<TestStats> = {
  title: 'p95',
  kind: 'number',
  cell: ({ p95Ms }) => durationOrDash(p95Ms),
}
