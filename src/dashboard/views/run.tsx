import { useMemo, useState } from 'preact/hooks'
import { recentResults } from '../../history/results.ts'
import { detailOfRun, isFailure, type RunDetail } from '../../insights/results.ts'
import { fullName, testKey } from '../../model/test.ts'
import { dateAndTime, durationOrDash, number } from '../../model/words.ts'
import { data, history, placeOfRun } from '../data.ts'
import { Badge, Figure } from '../parts/figures.tsx'
import { Card, Choices, Empty, matching, PageHead, Search } from '../parts/layout.tsx'
import { Table } from '../parts/table.tsx'
import { OutcomeBadge, Strip, TEST_COLUMN, TestLink } from '../parts/tests.tsx'
import { linkTo, type Route } from '../route.ts'
import { tallyOf, VerdictBadge } from './runs.tsx'

type Row = RunDetail['tests'][0]

const GROUPS: Record<string, (tests: Row[]) => Row[]> = {
  Failed: (tests) => tests.filter(isFailure),
  Recovered: (tests) => tests.filter(({ outcome }) => outcome === 'recovered'),
  'Not run': (tests) => tests.filter(({ outcome }) => outcome === 'not-run'),
  Passed: (tests) => tests.filter(({ outcome }) => outcome === 'passed'),
  Skipped: (tests) => tests.filter(({ outcome }) => outcome === 'skipped'),
  Slowest: (tests) => tests.filter(({ ms }) => ms !== undefined).sort((a, b) => (b.ms ?? 0) - (a.ms ?? 0)),
  Fixed: (tests) => tests.filter(({ change }) => change === 'fixed'),
  Added: (tests) => tests.filter(({ change }) => change === 'added'),
}

function FailureText({ test, isCurrent }: { test: Row; isCurrent: boolean }) {
  const [shown, setShown] = useState('Failure')
  const whole = isCurrent ? data.failures.find((failure) => testKey(failure) === testKey(test)) : undefined
  const texts = Object.entries({
    Failure: whole?.text ?? test.message,
    stdout: whole?.stdout,
    stderr: whole?.stderr,
  }).filter(([, text]) => text)
  return (
    <>
      {whole && <p class="muted">{whole.reason}</p>}
      {texts.length > 1 && (
        <div class="choices small">
          {texts.map(([title]) => (
            <button type="button" key={title} aria-pressed={title === shown} onClick={() => setShown(title)}>
              {title}
            </button>
          ))}
        </div>
      )}
      {texts.map(([title, text]) => title === shown && <pre key={title}>{text}</pre>)}
    </>
  )
}

export function Run({ params }: Route) {
  const place = placeOfRun(params.id)
  const detail = useMemo(() => detailOfRun(history, place), [place])
  const groups = useMemo(
    () => Object.entries(GROUPS).map(([name, pick]) => ({ name, rows: pick(detail?.tests ?? []) })),
    [detail],
  )
  if (!detail) return <Empty>This history has no such run.</Empty>

  const { summary, tests, removed } = detail
  const filled = groups.filter(({ rows }) => rows.length > 0)
  const group = filled.find(({ name }) => name === params.group) ?? filled[0]
  const changed = (wanted: Row['change']) => tests.filter(({ change }) => change === wanted).length
  const runsSoFar = history.runs.slice(0, place + 1)
  const title = (
    <>
      Run of <code>{summary.commit.slice(0, 7) || 'no commit'}</code> <VerdictBadge {...summary} />
    </>
  )
  const describe = (test: Row) => (
    <>
      <TestLink {...test} />
      {(test.change === 'new-failure' || test.change === 'still-failing') && (
        <Badge tone="plain">{test.change.replace('-', ' ')}</Badge>
      )}
      <FailureText test={test} isCurrent={summary.uid === data.currentUid} />
    </>
  )
  return (
    <>
      <PageHead title={title} about={`${dateAndTime(summary.time)} · ${tallyOf(summary)}`}>
        <div class="tools">
          {summary.url && (
            <a class="button" href={summary.url}>
              Open the workflow run
            </a>
          )}
          {place > 0 && (
            <a class="button" href={linkTo('compare', { run: summary.uid, runs: '1' })}>
              Compare durations
            </a>
          )}
        </div>
      </PageHead>
      <div class="figures">
        <Figure
          label="New failures"
          value={number(changed('new-failure'))}
          tone={changed('new-failure') ? 'bad' : 'plain'}
        />
        <Figure
          label="Still failing"
          value={number(changed('still-failing'))}
          tone={changed('still-failing') ? 'warn' : 'plain'}
        />
        <Figure label="Fixed" value={number(changed('fixed'))} tone={changed('fixed') ? 'good' : 'plain'} />
        <Figure label="Tests added" value={number(changed('added'))}>
          {number(removed.length)} removed
        </Figure>
      </div>
      <Card title="Tests" tools={<Search label="Filter by name" value={params.q} />}>
        {group && (
          <Choices
            label="Group"
            param="group"
            current={group.name}
            choices={filled.map(({ name, rows }) => [
              name,
              name === 'Slowest' ? name : `${name} ${number(rows.length)}`,
            ])}
          />
        )}
        <Table
          rows={matching(group?.rows ?? [], params.q, fullName)}
          firstRows={25}
          empty={detail.hasTests ? 'No tests match.' : 'This run is too old for its tests to be kept.'}
          columns={[
            { title: 'Test', kind: 'wide', cell: describe },
            { title: 'Result', cell: ({ outcome }) => <OutcomeBadge outcome={outcome} /> },
            {
              title: 'Duration',
              kind: 'number extra',
              cell: ({ cached, ms }) => (cached ? 'cached' : durationOrDash(ms)),
            },
            {
              title: 'Last 20 results',
              kind: 'extra',
              cell: ({ id }) => <Strip results={recentResults(runsSoFar, id)} />,
            },
          ]}
        />
      </Card>
      {removed.length > 0 && (
        <Card title="Removed">
          <Table rows={removed} empty="" columns={[TEST_COLUMN]} />
        </Card>
      )}
    </>
  )
}
