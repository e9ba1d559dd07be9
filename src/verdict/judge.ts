import { CODES } from '../history/codes.ts'
import { changeBetween, comparedRuns, type History, previousCode } from '../history/history.ts'
import { UNKNOWN } from '../history/test-table.ts'
import type { Change, JudgedTest, Judgement } from '../model/judgement.ts'
import { type Problem, warning } from '../model/problem.ts'
import type { Diagnosis, KnownSuite, Origin, Run } from '../model/run.ts'
import { fullName, type Test } from '../model/test.ts'
import { isoDay } from '../model/time.ts'
import { count, someOf } from '../model/words.ts'
import type { Quarantine } from '../quarantine/list.ts'
import { countsOf } from './counts.ts'
import { attemptKey, Evidence } from './evidence.ts'
import { judgeFailures } from './failures.ts'
import { lostSuites } from './lost-suites.ts'
import { type Missing, missingTests } from './missing.ts'

export interface Rules {
  autoQuarantine: boolean
  failOnNotRun: boolean
  partial: boolean
}

export interface Trial {
  run: Run
  diagnoses: Map<Test, Diagnosis>
  history: History
  quarantine: Quarantine
  rules: Rules
  /** Its `time` stands for now. */
  origin: Origin
  /** Whether this run will be recorded. */
  records: boolean
  inCheckout(suites: KnownSuite[]): KnownSuite[]
}

const NOTHING_MISSING: Missing = { notRun: [], removed: [], sinceLastPass: [] }
const SHARED_HISTORY =
  'Several jobs of one workflow run write to this history, so a failure on one of them would look flaky. ' +
  'Give each Gate step its own name. Until 20 runs have passed without this, history forgives nothing.'

export function judge(trial: Trial): Judgement {
  const { run, history, quarantine, rules, origin } = trial
  const today = isoDay(origin.time)
  const ids = history.tests.idsOf(run.tests)
  const evidence = new Evidence(history, origin.time)
  const hasTwin =
    trial.records && origin.runId !== '' && history.runs.some((record) => attemptKey(record) === attemptKey(origin))
  const isShared = evidence.isShared || hasTwin
  const known = {
    quarantine,
    evidence,
    today,
    isShared,
    autoQuarantine: rules.autoQuarantine,
    hasHistory: history.runs.length > 0,
  }

  const changes = changesIn(run.tests, ids, history)
  const judged = judgeFailures(trial, ids, changes, known)
  const missing = rules.partial ? NOTHING_MISSING : missingTests(run, ids, history)
  const tests = missing.notRun.length > 0 ? run.tests.concat(missing.notRun) : run.tests
  const notRun = tests.filter(({ outcome }) => outcome === 'not-run')
  const problems = [
    ...run.problems,
    ...lostSuites({ ...trial, ids, today, missing: missing.sinceLastPass }),
    ...notRunProblems(notRun, rules),
    ...flakyOnArrival(judged),
    ...(isShared ? [warning('history', SHARED_HISTORY)] : []),
  ]

  const counts = countsOf(tests, judged, changes, missing.removed.length)
  if (rules.failOnNotRun) counts.blocking += notRun.length
  const verdict = counts.blocking > 0 || problems.some(({ blocks }) => blocks) ? 'fail' : 'pass'
  const { removed } = missing
  return {
    verdict,
    counts,
    tests,
    changes,
    judged,
    notRun,
    notRunBlocks: rules.failOnNotRun,
    removed,
    problems,
    recordedRuns: history.runs.length,
  }
}

function changesIn(tests: readonly Test[], ids: Int32Array, history: History): Map<Test, Change> {
  const changes = new Map<Test, Change>()
  const compared = comparedRuns(history.runs)
  if (history.tests.size === 0) return changes
  tests.forEach((test, index) => {
    const change = changeBetween(previousCode(compared, ids[index] ?? UNKNOWN), CODES[test.outcome])
    if (change) changes.set(test, change)
  })
  return changes
}

function notRunProblems(notRun: Test[], { failOnNotRun }: Rules): Problem[] {
  if (notRun.length === 0) return []
  const names = someOf(notRun.map(fullName), 20)
  const message = `${count(notRun.length, 'test')} did not run, so a break there would go unseen: ${names}.`
  return [{ kind: 'not-run', message, blocks: failOnNotRun }]
}

function flakyOnArrival(judged: JudgedTest[]): Problem[] {
  const flaky = judged.filter(
    ({ test, change, isParent }) => test.outcome === 'recovered' && change === 'added' && !isParent,
  )
  if (flaky.length === 0) return []
  const names = someOf(
    flaky.map(({ test }) => fullName(test)),
    10,
  )
  return [
    warning(
      'flaky-on-arrival',
      `Flaky on arrival: ${count(flaky.length, 'new test')} passed only on a retry: ${names}.`,
    ),
  ]
}
