import { troubledIn } from '../../insights/stats.ts'
import { duration, number, percent } from '../../model/words.ts'
import { statsFor } from '../data.ts'
import { Chart, dayLabel } from '../parts/chart.tsx'
import { Badge, Trend } from '../parts/figures.tsx'
import { Card, PageHead, PeriodChoice } from '../parts/layout.tsx'
import { Table } from '../parts/table.tsx'
import { P50_COLUMN, P95_COLUMN, Strip, TEST_COLUMN } from '../parts/tests.tsx'
import { linkTo, type Route } from '../route.ts'
import { RunTable } from './runs.tsx'

export function Overview({ days }: Route) {
  const stats = statsFor(days)
  const { overview, previous, runsPerDay, slowest, recentRuns } = stats
  return (
    <>
      <PageHead title="Overview" about={`The last ${days} days, against the ${days} before.`}>
        <PeriodChoice days={days} />
      </PageHead>
      <div class="figures">
        <Trend
          label="Pass rate"
          show={percent}
          now={overview.passRate}
          before={previous.passRate}
          better="higher"
          isShare
        />
        <Trend label="Runs" show={number} now={overview.runs} before={previous.runs} />
        <Trend label="Tests" show={number} now={overview.tests} before={previous.tests} />
        <Trend
          label="Average duration"
          show={duration}
          now={overview.averageMs}
          before={previous.averageMs}
          better="lower"
        />
      </div>
      <Card title="Runs per day">
        <Chart
          type="bar"
          description="Passed and failed runs of each day"
          labels={runsPerDay.map(({ day }) => dayLabel(day))}
          series={[
            { name: 'Passed', colour: 'good-fill', values: runsPerDay.map(({ passed }) => passed) },
            { name: 'Failed', colour: 'bad-fill', values: runsPerDay.map(({ failed }) => failed) },
          ]}
          show={number}
        />
      </Card>
      <div class="pair">
        <Card title="Needs attention" about="Broken and flaky tests, with their last 20 results.">
          <Table
            rows={troubledIn(stats)}
            firstRows={6}
            empty="No test is broken or flaky."
            columns={[
              TEST_COLUMN,
              {
                title: 'Status',
                cell: ({ isBroken }) => <Badge tone={isBroken ? 'bad' : 'warn'}>{isBroken ? 'broken' : 'flaky'}</Badge>,
              },
              { title: 'Results', cell: ({ recent }) => <Strip results={recent} /> },
            ]}
          />
        </Card>
        <Card
          title="Slowest tests"
          about="By their 95th percentile."
          tools={<a href={linkTo('durations')}>All durations</a>}
        >
          <Table
            rows={slowest}
            firstRows={6}
            empty="No durations are recorded."
            columns={[TEST_COLUMN, P50_COLUMN, P95_COLUMN]}
          />
        </Card>
      </div>
      <Card title="Recent runs" tools={<a href={linkTo('runs')}>All runs</a>}>
        <RunTable runs={recentRuns.slice(0, 8)} />
      </Card>
    </>
  )
}
