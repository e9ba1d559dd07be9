import { isFailure, outcomeOf } from '../model/attempts.ts'
import type { Run } from '../model/run.ts'
import { attemptsOf, hasFailed, isFailed, isTried, type Test, testKey, withAttempts } from '../model/test.ts'
import { type Settled, standsUncorrected } from './driven.ts'
import { joined } from './joined.ts'
import { twinsOf } from './pairing.ts'

export interface Combined {
  run: Run
  /** The starts of a runner whose tests are the run's. */
  counted: Settled[]
  /** A test failed whose runner's exit code Gate did not correct. */
  hasUncorrectedFailure: boolean
  /** The run has every test that the runners ran. */
  isWhole: boolean
}

/** A test that a hook saw, after its first attempt and after its last. */
interface Course {
  first: Test
  last: Test
  /** It ran only once a failure was forgiven. */
  ranLater: boolean
}

const failuresAmong = (tests: readonly Test[]): number => tests.filter(isFailed).length

const coursesOf = ({ call, run }: Settled): Course[] =>
  run.tests.map((last, row) => {
    const first = call.run.tests[row]
    if (first && first.outcome !== 'not-run') return { first, last, ranLater: false }
    return { first: isTried(last) ? withAttempts(last, last.attempts.slice(0, 1)) : last, last, ranLater: true }
  })

/** The report's entry, with the attempts that Gate added to the test. */
function withLaterAttempts(entry: Test, { first: before, last: after }: Course): Test {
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

/** Under the report's names. `isStdout`: nobody named the report, so a runner that it leaves out counts too. */
export function intoReport(reported: Run, settled: Settled[], isStdout: boolean): Combined {
  const all = settled.map((one) => ({ one, courses: coursesOf(one) }))
  const allCourses = all.flatMap(({ courses }) => courses)
  const firsts = allCourses.map(({ first }) => first)
  const twins = twinsOf(firsts, reported.tests)
  const paired = new Set(twins.values())
  const unknownFailures = failuresAmong(reported.tests.filter((test) => !paired.has(test)))
  // Then the report has each of those failures, under a name that Gate could not match.
  const mayBeUnknown = unknownFailures === failuresAmong(firsts.filter((test) => !twins.has(test)))

  const entries = new Map<Test, Test>()
  for (const course of allCourses) {
    const twin = twins.get(course.first)
    if (twin) entries.set(twin, withLaterAttempts(entries.get(twin) ?? twin, course))
  }

  const parts = all.flatMap(({ one, courses }) => {
    const unpaired = courses.filter(({ first }) => !twins.has(first))
    const isAlike = courses.length === reported.tests.length && mayBeUnknown
    if (unpaired.length === courses.length && !isAlike)
      return isStdout ? [{ one, added: one.run.tests, isWhole: true, hidesFailure: false }] : []
    const sharesNames = courses.every(({ first }) => testKey(twins.get(first) ?? first) === testKey(first))
    // A pass under a name of another kind would be missed in every later run, and a failure must not count twice.
    const isAdded = ({ last, ranLater }: Course) =>
      ranLater ? sharesNames || hasFailed(last) : hasFailed(last) && (!mayBeUnknown || last.role === 'load-error')
    return {
      one,
      added: unpaired.filter(isAdded).map(({ last }) => last),
      isWhole: sharesNames || !unpaired.some(({ ranLater }) => ranLater),
      hidesFailure: one.answer === 'pass' && unpaired.some(({ first, ranLater }) => isFailed(first) && !ranLater),
    }
  })

  const counted = parts.map(({ one }) => one)
  const own = { ...reported, tests: reported.tests.map((test) => entries.get(test) ?? test) }
  return {
    run: joined([own, ...parts.map(({ one, added }) => ({ ...one.run, tests: added }))]),
    counted,
    // The report's unknown failure may be one that Gate corrected under another name.
    hasUncorrectedFailure:
      counted.some(standsUncorrected) || (unknownFailures > 0 && !parts.some((part) => part.hidesFailure)),
    isWhole: parts.every(({ isWhole }) => isWhole),
  }
}
