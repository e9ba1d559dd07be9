import { type RunSummary, runsIn, summaryOf } from '../../insights/runs.ts'
import { jobMsOf } from '../../insights/stats.ts'
import { count, duration, number } from '../../model/words.ts'
import { history, periodOf } from '../data.ts'
import { Badge } from '../parts/figures.tsx'
import { Card, PageHead, PeriodChoice } from '../parts/layout.tsx'
import { Table } from '../parts/table.tsx'
import { RunLink } from '../parts/tests.tsx'
import type { Route } from '../route.ts'

export const VerdictBadge = ({ verdict }: RunSummary) => (
  <Badge tone={verdict === 'pass' ? 'good' : 'bad'}>{verdict === 'pass' ? 'passed' : 'failed'}</Badge>
)

export function tallyOf({ hasReport, counts, attempt }: RunSummary): string {
  const { notRun, ...others } = counts
  const parts = Object.entries({ ...others, 'not run': notRun }).filter(([, total]) => total > 0)
  const tally = hasReport
    ? parts.map(([word, total]) => `${number(total)} ${word}`).join(', ') || 'No tests'
    : 'No report'
  return attempt > 1 ? `${tally} (attempt ${attempt})` : tally
}

export const RunTable = ({ runs }: { runs: RunSummary[] }) => (
  <Table
    rows={runs}
    firstRows={50}
    empty="No runs in this period."
    columns={[
      { title: 'Run', cell: (run) => <RunLink {...run} /> },
      { title: 'Verdict', cell: (run) => <VerdictBadge {...run} /> },
      { title: 'Tests', kind: 'wide', cell: tallyOf },
      { title: 'Duration', kind: 'number extra', cell: (run) => (jobMsOf(run) > 0 ? duration(jobMsOf(run)) : '–') },
    ]}
  />
)

export function Runs({ days }: Route) {
  const runs = runsIn(history, periodOf(days)).map((run) => summaryOf(history, run))
  return (
    <>
      <PageHead title="Runs" about="A run passes when every failure in it is forgiven.">
        <PeriodChoice days={days} />
      </PageHead>
      <Card title={count(runs.length, 'run')}>
        <RunTable runs={runs.reverse()} />
      </Card>
    </>
  )
}
