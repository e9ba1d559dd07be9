import type { Regression } from '../../insights/regressions.ts'
import { count, dateAndTime, duration } from '../../model/words.ts'
import { history, statsFor } from '../data.ts'
import { Badge, Delta } from '../parts/figures.tsx'
import { Card, Empty, PageHead, PeriodChoice } from '../parts/layout.tsx'
import { Table } from '../parts/table.tsx'
import { TEST_COLUMN } from '../parts/tests.tsx'
import { linkTo, type Route } from '../route.ts'

const TONES = { open: 'bad', resolved: 'good', dismissed: 'plain' } as const

function RegressionCard({ commit, time, status, reason, tests }: Regression) {
  const run = history.runs.find((candidate) => candidate.time === time && candidate.commit === commit)
  const title = (
    <>
      <code>{commit.slice(0, 7) || 'no commit'}</code> made {count(tests.length, 'test')} slower{' '}
      <Badge tone={TONES[status]}>{status}</Badge>
    </>
  )
  const tools = (
    <>
      {history.repositoryUrl && commit && (
        <a class="button" href={`${history.repositoryUrl}/commit/${commit}`}>
          Open the commit
        </a>
      )}
      <a class="button" href={linkTo('compare', { run: run?.uid })}>
        Compare runs
      </a>
    </>
  )
  return (
    <Card title={title} about={[dateAndTime(time), reason].filter(Boolean).join(' · ')} tools={tools}>
      <Table
        rows={tests}
        empty=""
        columns={[
          TEST_COLUMN,
          { title: 'p50 before', kind: 'number extra', cell: ({ beforeMs }) => duration(beforeMs) },
          { title: 'p50 after', kind: 'number', cell: ({ afterMs }) => duration(afterMs) },
          {
            title: 'Change',
            kind: 'number',
            cell: ({ beforeMs, afterMs }) => <Delta before={beforeMs} now={afterMs} better="lower" />,
          },
        ]}
      />
      {status === 'open' && commit && (
        <details>
          <summary>Expected? Dismiss it in the quarantine file</summary>
          <pre>{`dismissed_regressions:\n  - commit: "${commit.slice(0, 7)}"\n    reason: Say why here`}</pre>
        </details>
      )}
    </Card>
  )
}

export function Regressions({ days }: Route) {
  const { regressions } = statsFor(days)
  return (
    <>
      <PageHead
        title="Regressions"
        about="Commits after which a test's p50 rose by at least 30% and one second, and stayed there."
      >
        <PeriodChoice days={days} />
      </PageHead>
      {regressions.map((regression) => (
        <RegressionCard key={regression} {...regression} />
      ))}
      {regressions.length === 0 && <Empty>No commit has made a test slower.</Empty>}
    </>
  )
}
