import { useMemo } from 'preact/hooks'
import { keepsResults } from '../../history/results.ts'
import { compareAround, type Label } from '../../insights/compare.ts'
import { count, dateAndTime, durationOrDash, number } from '../../model/words.ts'
import { history, placeOfRun } from '../data.ts'
import { Badge, Delta, Figure, type Tone } from '../parts/figures.tsx'
import { Card, Choices, Empty, PageHead } from '../parts/layout.tsx'
import { Table } from '../parts/table.tsx'
import { TEST_COLUMN } from '../parts/tests.tsx'
import { type Route, replaceParams } from '../route.ts'

const SIZES = [1, 5, 10, 20]
const TONES: Record<Label, Tone> = {
  regressed: 'bad',
  slower: 'warn',
  faster: 'good',
  new: 'plain',
  removed: 'plain',
  unchanged: 'plain',
}

export function Compare({ params }: Route) {
  const size = SIZES.find((runs) => String(runs) === params.runs) ?? 20
  const place = placeOfRun(params.run) > 0 ? placeOfRun(params.run) : Math.max(1, history.runs.length - size)
  const { runsBefore, runsAfter, tests } = useMemo(() => compareAround(history, place, size), [place, size])
  if (history.runs.length < 2) return <Empty>A comparison needs at least two runs.</Empty>

  const total = (wanted: Label) => tests.filter(({ label }) => label === wanted).length
  const choices = history.runs.slice(1).filter(keepsResults).reverse()
  const showAll = (
    <label>
      <input
        type="checkbox"
        checked={params.all !== undefined}
        onChange={(event) => replaceParams({ all: event.currentTarget.checked ? '1' : undefined })}
      />{' '}
      Show all
    </label>
  )
  return (
    <>
      <PageHead
        title="Compare runs"
        about={`${count(runsBefore, 'run')} before, against ${number(runsAfter)} from the chosen one on.`}
      >
        <div class="tools">
          <select
            aria-label="From the run"
            value={history.runs[place]?.uid}
            onChange={(event) => replaceParams({ run: event.currentTarget.value })}
          >
            {choices.map(({ uid, commit, time }) => (
              <option key={uid} value={uid}>{`${commit.slice(0, 7)} · ${dateAndTime(time)}`}</option>
            ))}
          </select>
          <Choices
            label="Runs on each side"
            param="runs"
            current={String(size)}
            choices={SIZES.map((runs) => [String(runs), count(runs, 'run')])}
          />
        </div>
      </PageHead>
      <div class="figures">
        <Figure label="Regressed" value={number(total('regressed'))} tone={total('regressed') ? 'bad' : 'plain'} />
        <Figure label="Slower" value={number(total('slower'))} />
        <Figure label="Faster" value={number(total('faster'))} />
        <Figure label="New" value={number(total('new'))}>
          {number(total('removed'))} removed
        </Figure>
      </div>
      <Card title="Tests" about="Changes within the normal variation between runs are hidden." tools={showAll}>
        <Table
          rows={params.all === undefined ? tests.filter(({ label }) => label !== 'unchanged') : tests}
          firstRows={25}
          empty="No test changed by more than the normal variation."
          columns={[
            TEST_COLUMN,
            { title: 'Label', cell: ({ label }) => <Badge tone={TONES[label]}>{label}</Badge> },
            {
              title: 'Failures',
              kind: 'number extra',
              cell: ({ before, after }) => `${before.failures} → ${after.failures}`,
            },
            { title: 'p50 before', kind: 'number extra', cell: ({ before }) => durationOrDash(before.p50Ms) },
            { title: 'p50 after', kind: 'number extra', cell: ({ after }) => durationOrDash(after.p50Ms) },
            {
              title: 'Change',
              kind: 'number',
              cell: ({ before, after }) => <Delta before={before.p50Ms} now={after.p50Ms} better="lower" />,
            },
          ]}
        />
      </Card>
    </>
  )
}
