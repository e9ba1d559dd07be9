import { jobMsOf, type Overview, type Stats, troubledIn } from '../insights/stats.ts'
import { withoutCommands } from '../model/log.ts'
import { dateAndTime, duration, durationOrDash, number, percent, relativeChange, shortCommit } from '../model/words.ts'
import { paintedMarks, sparkline, table, titledTable } from './table.ts'
import type { Paint } from './terminal.ts'
import { testLabel } from './wording.ts'

const MOST_ROWS = 10

const FIGURES: Record<string, (overview: Overview) => string> = {
  'Pass rate': ({ passRate }) => (passRate === undefined ? '–' : percent(passRate)),
  Runs: ({ runs }) => number(runs),
  Tests: ({ tests }) => number(tests),
  'Average duration': ({ averageMs }) => durationOrDash(averageMs),
  'Test job, p50': ({ jobP50Ms }) => durationOrDash(jobP50Ms),
  'Test job, p95': ({ jobP95Ms }) => durationOrDash(jobP95Ms),
  'Time in tests': ({ timeInTestsMs }) => durationOrDash(timeInTestsMs),
  'Slow tests': ({ slowTests }) => (slowTests === undefined ? '–' : number(slowTests)),
}

export function statsText(stats: Stats, paint: Paint): string {
  const { overview, previous, runsPerDay } = stats
  const figures = Object.entries(FIGURES).map(([label, show]) => [
    label,
    show(overview),
    previous.runs > 0 ? show(previous) : '–',
  ])

  const slower = stats.regressions.flatMap((regression) => regression.tests.map((test) => ({ ...regression, test })))
  const listed = <T>(title: string, items: T[], columns: Record<string, (item: T) => string>) =>
    titledTable(title, items, MOST_ROWS, columns, paint)
  const percentiles = {
    '>p50': ({ p50Ms }: Stats['tests'][0]) => durationOrDash(p50Ms),
    '>p95': ({ p95Ms }: Stats['tests'][0]) => durationOrDash(p95Ms),
    Test: testLabel,
  }
  const lines = [
    paint('bold', `Last ${stats.days} days`),
    ...table(['', '>Now', '>Period before'], figures, paint),
    '',
    `  Runs a day     ${sparkline(
      runsPerDay.map(({ passed, failed }) => passed + failed || undefined),
      (bar, day) => paint(runsPerDay[day]?.failed ? 'red' : 'green', bar),
    )}`,
    `  Test job, p50  ${sparkline(runsPerDay.map(({ jobP50Ms }) => jobP50Ms))}`,
    ...listed('Needs attention', troubledIn(stats), {
      Status: ({ isBroken }) => (isBroken ? paint('red', 'broken') : paint('yellow', 'flaky')),
      'Last 20 results': ({ recent }) => paintedMarks(recent, paint),
      Test: testLabel,
    }),
    ...listed('Regressions', slower, {
      Status: ({ status }) => paint(status === 'open' ? 'red' : 'dim', status),
      Commit: ({ commit }) => shortCommit(commit),
      '>Before': ({ test }) => duration(test.beforeMs),
      '>After': ({ test }) => duration(test.afterMs),
      Test: ({ test }) => testLabel(test),
    }),
    ...listed('Slowest', stats.slowest.slice(0, MOST_ROWS), percentiles),
    ...listed('Getting slower', stats.gettingSlower, {
      '>p50 before': ({ previousP50Ms }) => durationOrDash(previousP50Ms),
      '>p50': ({ p50Ms }) => durationOrDash(p50Ms),
      '>Change': ({ previousP50Ms, p50Ms }) => relativeChange(previousP50Ms, p50Ms),
      Test: testLabel,
    }),
    ...listed('Erratic', stats.erratic, percentiles),
    ...listed(
      'How long tests take',
      stats.distribution.filter(({ tests }) => tests > 0),
      {
        p50: ({ label }) => label,
        '>Tests': ({ tests }) => number(tests),
        '>Share of time': ({ share }) => percent(share),
      },
    ),
    ...listed('Time by suite', stats.suites, {
      '>Time': ({ totalMs }) => duration(totalMs),
      '>Share': ({ share }) => percent(share),
      '>Change': ({ previousMs, totalMs }) => relativeChange(previousMs, totalMs),
      Suite: ({ suite }) => suite || '(none)',
    }),
    ...listed('Recent runs', stats.recentRuns, {
      'Time (UTC)': ({ time }) => dateAndTime(time),
      Commit: ({ commit }) => commit.slice(0, 7),
      Verdict: ({ verdict }) => paint(verdict === 'pass' ? 'green' : 'red', verdict),
      '>Duration': (run) => duration(jobMsOf(run)),
      Tests: ({ hasReport, counts }) =>
        hasReport ? `${number(counts.passed + counts.recovered)} passed, ${number(counts.failed)} failed` : 'No report',
    }),
  ]
  return withoutCommands(`${lines.join('\n')}\n`)
}
