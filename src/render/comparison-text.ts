import { type Comparison, LABELS, type Label } from '../insights/compare.ts'
import { withoutCommands } from '../model/log.ts'
import { count, durationOrDash, number, relativeChange } from '../model/words.ts'
import { titledTable } from './table.ts'
import type { Paint, Style } from './terminal.ts'
import { testLabel } from './wording.ts'

const MOST_ROWS = 50
const STYLES: Partial<Record<Label, Style>> = { regressed: 'red', slower: 'yellow', faster: 'green' }

export function comparisonText({ runsBefore, runsAfter, tests }: Comparison, showsAll: boolean, paint: Paint): string {
  const tally = LABELS.map((label) => [tests.filter((test) => test.label === label).length, label] as const).filter(
    ([total]) => total > 0,
  )
  const shown = showsAll ? tests : tests.filter(({ label }) => label !== 'unchanged')
  const lines = [
    paint('bold', `${count(runsBefore, 'run')} before against ${number(runsAfter)} from the commit on`),
    `  ${tally.map(([total, label]) => `${number(total)} ${label}`).join(', ')}`,
    ...titledTable(
      'Tests',
      shown,
      showsAll ? shown.length : MOST_ROWS,
      {
        Label: ({ label }) => paint(STYLES[label] ?? 'dim', label),
        '>p50 before': ({ before }) => durationOrDash(before.p50Ms),
        '>p50 after': ({ after }) => durationOrDash(after.p50Ms),
        '>Change': ({ before, after }) => relativeChange(before.p50Ms, after.p50Ms),
        '>Failures': ({ before, after }) => `${before.failures} → ${after.failures}`,
        Test: testLabel,
      },
      paint,
    ),
  ]
  return withoutCommands(`${lines.join('\n')}\n`)
}
