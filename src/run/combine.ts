import { blocker, type Problem } from '../model/problem.ts'
import type { Run } from '../model/run.ts'
import { isFailed } from '../model/test.ts'
import { ANY_FORMAT } from '../reports/formats.ts'
import { emptinessProblems } from '../reports/read.ts'
import type { Setting } from './attempt.ts'
import { type Settled, standsUncorrected } from './driven.ts'
import { type Combined, intoReport } from './into-report.ts'
import { joined } from './joined.ts'
import { isBlocked } from './lab.ts'
import { titleOf } from './runners/drivers.ts'

const SET_REPORT = 'Have the runner write a report, such as JUnit XML, and name that in report.'

const refusals = (settled: Settled[]): string[] =>
  settled.flatMap(({ call: { unhooked } }) =>
    unhooked ? [`Gate cannot drive this ${titleOf(unhooked.runner)}: ${unhooked.why.replace(/\.$/, '')}.`] : [],
  )

const isUnreadable = ({ kind }: Problem): boolean =>
  /^(?:(?:malformed|empty|missing)-report|incomplete-run)$/.test(kind)

/** One run, from what the command reported and what the hooks saw. */
export function combined(reported: Run, all: Settled[], { tests: { reports }, reading }: Setting): Combined {
  const settled = all.filter(({ call }) => call.start && !call.unhooked)
  const isStdout = reports.length === 0
  // What tests print can look like a piece of a report.
  const isWholeReport = reported.tests.length > 0 && !reported.problems.some(isUnreadable)
  const hasReport = !isStdout || isWholeReport || reported.tests.some(isFailed)
  if (hasReport) return intoReport({ ...reported, notes: [...reported.notes, ...refusals(all)] }, settled, isStdout)

  const unhooked = refusals(all).map((refusal) => blocker('missing-report', `${refusal} ${SET_REPORT}`))
  if (settled.length === 0) {
    const sawNothing = reported.tests.length === 0 && reported.problems.some(isUnreadable)
    const unseen = blocker(
      'missing-report',
      `No runner that Gate drives ran any tests, and the command printed no report. ${SET_REPORT}`,
    )
    // Ordinary console output was never meant to be a report.
    const telling = reported.problems.filter(
      ({ kind, message }) => kind !== 'empty-report' && !message.includes(ANY_FORMAT),
    )
    const problems = sawNothing ? [...(unhooked.length > 0 ? unhooked : [unseen]), ...telling] : reported.problems
    return intoReport({ ...reported, problems }, [], isStdout)
  }
  const run = joined(settled.map((one) => one.run))
  const problems = [...run.problems, ...unhooked]
  const runners = new Set(settled.flatMap(({ call: { start } }) => (start ? [titleOf(start.runner)] : [])))
  const mayBeEmpty = reading.partial || isBlocked({ problems })
  problems.push(...emptinessProblems(run.tests, `this run of ${[...runners].join(' and ')}`, mayBeEmpty))
  return {
    run: { ...run, problems },
    counted: settled,
    hasUncorrectedFailure: settled.some(standsUncorrected),
    isWhole: true,
  }
}
