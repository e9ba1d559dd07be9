import { UNKNOWN } from '../../history/test-table.ts'
import { failuresIn, historyOfTest, isFailure, TIMEOUT_HINT } from '../../insights/results.ts'
import { count, dateAndTime, duration, durationOrDash, number, percent } from '../../model/words.ts'
import { history, periodOf } from '../data.ts'
import { Chart, dayLabel } from '../parts/chart.tsx'
import { Badge, Figure } from '../parts/figures.tsx'
import { Card, Empty, PageHead, PeriodChoice } from '../parts/layout.tsx'
import { Table } from '../parts/table.tsx'
import { OutcomeBadge, RunLink, TONES } from '../parts/tests.tsx'
import { linkTo, type Route } from '../route.ts'

const SERIES = { good: 'Passed', warn: 'Recovered', bad: 'Failed', plain: 'Skipped or cached' }

export function Test({ days, params: { suite = '', name = '' } }: Route) {
  const id = history.tests.idOf({ suite, name })
  if (id === UNKNOWN) return <Empty>This history has no such test.</Empty>
  const test = historyOfTest(history, periodOf(days), id)
  const { results } = test
  const lastFailure = results.findLast(isFailure)
  const series = Object.entries(SERIES).map(([tone, label]) => ({
    name: label,
    colour: `${tone}-fill`,
    values: results.map(({ outcome, cached, ms = 0 }) =>
      (cached ? 'plain' : TONES[outcome]) === tone ? ms : undefined,
    ),
  }))
  const title = (
    <>
      {name} {test.isFailing && <Badge tone="bad">failing</Badge>} {test.isFlaky && <Badge tone="warn">flaky</Badge>}
    </>
  )
  return (
    <>
      <PageHead title={title} about={[suite, test.file].filter(Boolean).join(' · ')}>
        <PeriodChoice days={days} />
      </PageHead>
      <div class="figures">
        <Figure label="Runs" value={number(test.runs)}>
          {count(test.failures, 'failure')}
        </Figure>
        <Figure label="Failure rate" value={test.failureRate === undefined ? '–' : percent(test.failureRate)}>
          {lastFailure ? `last failed ${dateAndTime(lastFailure.run.time)}` : 'no failure in this period'}
        </Figure>
        <Figure label="Median (p50)" value={durationOrDash(test.p50Ms)} />
        <Figure label="95th percentile" value={durationOrDash(test.p95Ms)} />
      </div>
      {test.mayBeTimeouts && <p class="notice">{TIMEOUT_HINT}</p>}
      <Card
        title="Every result"
        about="One bar for each run, as high as the test took long. Select one to open its run."
      >
        <Chart
          type="bar"
          description={`The duration and outcome of ${count(results.length, 'result')}`}
          labels={results.map(({ run }) => dayLabel(run.time))}
          series={series.filter(({ values }) => values.some((value) => value !== undefined))}
          show={duration}
          linkOf={(index) => linkTo('run', { id: results[index]?.run.uid })}
        />
      </Card>
      <Card title="Failures">
        <Table
          rows={failuresIn(test)}
          empty="It did not fail in this period."
          columns={[
            { title: 'Run', cell: ({ run }) => <RunLink {...run} /> },
            { title: 'Result', kind: 'extra', cell: ({ outcome }) => <OutcomeBadge outcome={outcome} /> },
            { title: 'Message', kind: 'wide', cell: ({ message }) => <code>{message}</code> },
            { title: 'Duration', kind: 'number extra', cell: ({ ms }) => durationOrDash(ms) },
          ]}
        />
      </Card>
    </>
  )
}
