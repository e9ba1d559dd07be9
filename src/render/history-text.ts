import { failuresIn, type TestHistory, TIMEOUT_HINT } from '../insights/results.ts'
import { withoutCommands } from '../model/log.ts'
import { count, dateAndTime, durationOrDash, percent } from '../model/words.ts'
import { oneLine } from './document.ts'
import { paintedMarks, paintOutcome, sparkline, titledTable } from './table.ts'
import type { Paint } from './terminal.ts'
import { testLabel } from './wording.ts'

const MOST_FAILURES = 20
const MOST_RESULTS = 60

export function historyText(test: TestHistory, paint: Paint): string {
  const { results, failureRate = 0 } = test
  const status = [test.isFailing && paint('red', 'failing'), test.isFlaky && paint('yellow', 'flaky')].filter(Boolean)
  const failures = failuresIn(test)
  const latest = results.slice(-MOST_RESULTS)
  const lines = [
    [paint('bold', oneLine(testLabel(test))), ...status].join('  '),
    `  ${count(test.runs, 'run')} in ${test.days} days, failure rate ${percent(failureRate)}, p50 ${durationOrDash(test.p50Ms)}, p95 ${durationOrDash(test.p95Ms)}`,
    '',
    `  Durations  ${sparkline(
      latest.map(({ ms }) => ms),
      (bar, index) => paintOutcome(bar, latest[index]?.outcome ?? 'skipped', paint),
    )}`,
    `  Results    ${paintedMarks(
      latest.map(({ outcome }) => outcome),
      paint,
    )}`,
    ...(test.mayBeTimeouts ? ['', `  ${TIMEOUT_HINT}`] : []),
    ...titledTable(
      'Failures',
      failures,
      MOST_FAILURES,
      {
        'Time (UTC)': ({ run }) => dateAndTime(run.time),
        Commit: ({ run }) => run.commit.slice(0, 7),
        Result: ({ outcome }) => outcome,
        '>Duration': ({ ms }) => durationOrDash(ms),
        Message: ({ message, run }) => [message, run.url && paint('dim', run.url)].filter(Boolean).join('  '),
      },
      paint,
    ),
  ]
  return withoutCommands(`${lines.join('\n')}\n`)
}
