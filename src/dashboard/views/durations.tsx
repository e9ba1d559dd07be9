import type { Stats, TestRow } from '../../insights/stats.ts'
import { SLOW_MS } from '../../insights/thresholds.ts'
import { count, duration, durationOrDash, number } from '../../model/words.ts'
import { statsFor } from '../data.ts'
import { Chart, dayLabel } from '../parts/chart.tsx'
import { Delta, Share, Trend } from '../parts/figures.tsx'
import { Card, Choices, matching, PageHead, PeriodChoice, Search } from '../parts/layout.tsx'
import { type Column, Table } from '../parts/table.tsx'
import { P50_COLUMN, P95_COLUMN, TEST_COLUMN } from '../parts/tests.tsx'
import type { Params, Route } from '../route.ts'

const FILTERS = new Map<string, (stats: Stats) => TestRow[]>([
  ['All', ({ tests }) => tests],
  ['Over 1 s', ({ tests }) => tests.filter(({ p50Ms = 0 }) => p50Ms >= SLOW_MS)],
  ['Getting slower', ({ gettingSlower }) => gettingSlower],
  ['Erratic', ({ erratic }) => erratic],
])

const CHANGE_COLUMN: Column<TestRow> = {
  title: 'Change',
  kind: 'number',
  cell: (test) => <Delta before={test.previousP50Ms} now={test.p50Ms} better="lower" />,
}

function AllTests({ stats, params }: { stats: Stats; params: Params }) {
  const filter = params.only ?? 'All'
  const rows = FILTERS.get(filter)?.(stats) ?? stats.tests
  return (
    <Card title="All tests" tools={<Search label="Search by test, suite or file" value={params.q} />}>
      <Choices
        label="Narrow the list"
        param="only"
        current={filter}
        choices={[...FILTERS.keys()].map((name) => [name, name])}
      />
      <Table
        rows={matching(rows, params.q, ({ suite, name, file = '' }) => `${suite}.${name} ${file}`)}
        firstRows={15}
        empty="No tests match."
        columns={[
          TEST_COLUMN,
          { title: 'Runs', kind: 'number extra', cell: ({ runs }) => number(runs) },
          P50_COLUMN,
          { ...P95_COLUMN, kind: 'number extra' },
          { title: 'Slowest', kind: 'number extra', cell: ({ maxMs }) => durationOrDash(maxMs) },
          { title: 'Share of time', kind: 'extra', cell: ({ share }) => <Share share={share} /> },
          CHANGE_COLUMN,
        ]}
      />
    </Card>
  )
}

export function Durations({ days, params }: Route) {
  const stats = statsFor(days)
  const { overview, previous, runsPerDay, distribution } = stats
  return (
    <>
      <PageHead title="Durations" about="Where the time goes, and which tests are getting slower.">
        <PeriodChoice days={days} />
      </PageHead>
      <div class="figures">
        <Trend
          label="Test job, p50"
          show={duration}
          now={overview.jobP50Ms}
          before={previous.jobP50Ms}
          better="lower"
        />
        <Trend
          label="Test job, p95"
          show={duration}
          now={overview.jobP95Ms}
          before={previous.jobP95Ms}
          better="lower"
        />
        <Trend
          label="Time in tests"
          show={duration}
          now={overview.timeInTestsMs}
          before={previous.timeInTestsMs}
          better="lower"
        />
        <Trend
          label="Slow tests (1 s or more)"
          show={number}
          now={overview.slowTests}
          before={previous.slowTests}
          better="lower"
        />
      </div>
      <Card title="Test job duration">
        <Chart
          type="line"
          description="The test job's p50 and p95 of each day"
          labels={runsPerDay.map(({ day }) => dayLabel(day))}
          series={[
            { name: 'p50', colour: 'accent', values: runsPerDay.map(({ jobP50Ms }) => jobP50Ms) },
            { name: 'p95', colour: 'plain-fill', values: runsPerDay.map(({ jobP95Ms }) => jobP95Ms) },
          ]}
          show={duration}
        />
      </Card>
      <div class="pair">
        <Card title="How long tests take" about="Tests by their p50.">
          <Chart
            type="bar"
            description={distribution.map(({ label, tests }) => `${label}: ${tests}`).join(', ')}
            labels={distribution.map(({ label }) => label)}
            series={[{ name: 'Tests', colour: 'accent', values: distribution.map(({ tests }) => tests) }]}
            show={number}
          />
        </Card>
        <Card title="Where the time goes" about="The share of all time in tests that the slowest take.">
          <Table
            rows={stats.concentration}
            empty="No durations are recorded."
            columns={[
              { title: 'The slowest', kind: 'wide', cell: ({ slowest }) => count(slowest, 'test') },
              { title: 'Share of time', cell: ({ share }) => <Share share={share} /> },
            ]}
          />
        </Card>
        <Card title="Time by suite">
          <Table
            rows={stats.suites}
            firstRows={8}
            empty="No tests in this period."
            columns={[
              { title: 'Suite', kind: 'wide', cell: ({ suite }) => suite || '(none)' },
              { title: 'Time', kind: 'number', cell: ({ totalMs }) => duration(totalMs) },
              { title: 'Share', kind: 'extra', cell: ({ share }) => <Share share={share} /> },
              {
                title: 'Change',
                kind: 'number',
                cell: ({ previousMs, totalMs }) => <Delta before={previousMs} now={totalMs} better="lower" />,
              },
            ]}
          />
        </Card>
        <Card title="Getting slower">
          <Table
            rows={stats.gettingSlower}
            firstRows={6}
            empty="No test is slower than in the period before."
            columns={[TEST_COLUMN, P50_COLUMN, CHANGE_COLUMN]}
          />
        </Card>
      </div>
      <AllTests stats={stats} params={params} />
    </>
  )
}
