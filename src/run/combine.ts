import { isFailure, outcomeOf } from '../model/attempts.ts'
import { blocker, type Problem } from '../model/problem.ts'
import type { Run } from '../model/run.ts'
import { attemptsOf, hasFailed, isFailed, isTried, type Test, testKey, withAttempts } from '../model/test.ts'
import { ANY_FORMAT } from '../reports/formats.ts'
import { emptinessProblems } from '../reports/read.ts'
import type { Setting } from './attempt.ts'
import type { Settled } from './driven.ts'
import { joined } from './joined.ts'
import { isBlocked } from './lab.ts'
import { twinsOf } from './pairing.ts'
import { titleOf } from './runners/drivers.ts'

export interface Combined {
  run: Run
  /** The starts of a runner whose tests are the run's. */
  counted: Settled[]
  /** A test failed whose runner's exit code Gate did not correct. */
  hasUncorrectedFailure: boolean
  /** The run has every test that the runners ran. */
  isWhole: boolean
}

const SET_REPORT = 'Have the runner write a report, such as JUnit XML, and name that in report.'

const standsUncorrected = ({ call, answer }: Settled): boolean =>
  answer === 'fail' || (answer === 'as-is' && call.run.tests.some(isFailed))

/** The report's entry, with the attempts that Gate added to the test. */
function withLaterAttempts(entry: Test, before: Test, after: Test): Test {
  if (!isTried(after)) return entry.outcome === 'not-run' ? { ...entry, outcome: after.outcome } : entry
  const own = attemptsOf(entry)
  const trials = own.map(({ trial }) => trial)
  const failed = trials.find((trial) => isFailure(outcomeOf(own.filter((attempt) => attempt.trial === trial))))
  const first = failed ?? trials.at(-1) ?? 0
  const later = after.attempts
    .slice(attemptsOf(before).length)
    .map((attempt) => ({ ...attempt, trial: first + attempt.trial }))
  const { finding, reproduce, role, file, line } = after
  return withAttempts({ role, file, line, ...entry, finding, reproduce }, [...own, ...later])
}

/** A test that ran only after a failure was forgiven, as its first attempt left it. */
const asFirstRun = (test: Test): Test => (isTried(test) ? withAttempts(test, test.attempts.slice(0, 1)) : test)

/** Under the report's names. `isStdout`: nobody named the report, so a runner that it leaves out counts too. */
function intoReport(reported: Run, settled: Settled[], isStdout: boolean): Combined {
  const firsts = settled.map(({ call, run }) =>
    run.tests.map((test, row) => {
      const first = call.run.tests[row]
      return first && first.outcome !== 'not-run' ? first : asFirstRun(test)
    }),
  )
  const twins = twinsOf(firsts.flat(), reported.tests)
  const paired = new Set(twins.values())
  const hasUnknownFailure = reported.tests.some((test) => isFailed(test) && !paired.has(test))
  const entries = new Map<Test, Test>()
  const [counted, others]: [Settled[], Run[]] = [[], []]
  let [isWhole, mayBeCorrected] = [true, false]

  settled.forEach((one, place) => {
    const { call, run } = one
    const before = firsts[place] as Test[]
    const isReported = before.some((test) => twins.has(test)) || before.length === reported.tests.length
    if (!isReported && !isStdout) return
    const sharesNames = before.every((test) => testKey(twins.get(test) ?? test) === testKey(test))
    const left = run.tests.filter((test, row) => {
      const first = before[row] as Test
      const twin = twins.get(first)
      if (twin) entries.set(twin, withLaterAttempts(entries.get(twin) ?? twin, first, test))
      if (twin || !isReported) return !twin
      const ranLater = (call.run.tests[row]?.outcome ?? 'not-run') === 'not-run'
      isWhole &&= sharesNames || !ranLater
      mayBeCorrected ||= one.answer === 'pass' && isFailed(first) && !ranLater
      // A failure that the report has under a name that Gate could not match must not count twice.
      return ranLater ? sharesNames || hasFailed(test) : hasFailed(test) && !hasUnknownFailure
    })
    counted.push(one)
    others.push({ ...run, tests: left })
  })

  const own = { ...reported, tests: reported.tests.map((test) => entries.get(test) ?? test) }
  const hasUncorrectedFailure = counted.some(standsUncorrected) || (hasUnknownFailure && !mayBeCorrected)
  return { run: joined([own, ...others]), counted, hasUncorrectedFailure, isWhole }
}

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
  const hasReport = !isStdout || (reported.tests.length > 0 && !reported.problems.some(isUnreadable))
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
