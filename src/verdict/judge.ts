import { CODES } from '../history/codes.ts'
import { changeBetween, comparedRuns, type History, previousCode, recentResults } from '../history/history.ts'
import { UNKNOWN } from '../history/test-table.ts'
import type { Change, Counts, JudgedTest, Judgement } from '../model/judgement.ts'
import { type Problem, warning } from '../model/problem.ts'
import type { Diagnosis, KnownSuite, Origin, Run } from '../model/run.ts'
import { enclosingNames, fullName, hasDetail, isFailed, type Test, testKey } from '../model/test.ts'
import { isoDay } from '../model/time.ts'
import { count, someOf } from '../model/words.ts'
import type { Quarantine } from '../quarantine/list.ts'
import { afterStormRule, decide, type Knowledge, type Suspect } from './decide.ts'
import { attemptKey, Evidence } from './evidence.ts'
import { lostSuites } from './lost-suites.ts'
import { type Missing, missingTests } from './missing.ts'
import { headlineOf, masked } from './signature.ts'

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

function judgeFailures(
  { run, history, diagnoses }: Trial,
  ids: Int32Array,
  changes: Map<Test, Change>,
  known: Knowledge,
): JudgedTest[] {
  const suspects: Suspect[] = []
  const parents = new Set<string>()
  run.tests.forEach((test, index) => {
    const diagnosis = hasDetail(test) && diagnoses.get(test)
    if (!diagnosis) return
    suspects.push({ test, id: ids[index] ?? UNKNOWN, diagnosis, isParent: test.detail.role === 'parent' })
    if (!test.group.isGoPackage) return
    for (const name of enclosingNames(test.name))
      parents.add(`${isFailed(test)} ${testKey({ suite: test.suite, name })}`)
  })
  for (const suspect of suspects) {
    const { test, diagnosis } = suspect
    suspect.isParent ||= diagnosis.failures.length === 0 && parents.has(`${isFailed(test)} ${testKey(test)}`)
  }

  const decisions = afterStormRule(suspects.map((suspect) => decide(suspect, known)))
  // Thousands of failures tend to share a few messages.
  const wordsByMessage = new Map<string, ReturnType<JudgedTest['words']>>()
  const wordsOf = (message: string, name: string) => {
    let words = wordsByMessage.get(message)
    if (!words) {
      const headline = headlineOf(message, name)
      words = { headline, cause: masked(headline) }
      wordsByMessage.set(message, words)
    }
    return words
  }
  return suspects.map(({ test, id, diagnosis, isParent }, index) => {
    const change = changes.get(test)
    return {
      place: diagnosis.place,
      failures: diagnosis.failures,
      test,
      isParent,
      decision: decisions[index] as JudgedTest['decision'],
      change,
      failingSince: change === 'still-failing' ? known.evidence.failingStreak(id)[0]?.commit : undefined,
      words: () => wordsOf(diagnosis.failures[0]?.message ?? '', test.name),
      recent: () => (id === UNKNOWN ? [] : recentResults(history.runs, id)),
    }
  })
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

function countsOf(tests: readonly Test[], judged: JudgedTest[], changes: Map<Test, Change>, removed: number): Counts {
  const outcomes = { passed: 0, failed: 0, skipped: 0, recovered: 0, crashed: 0, 'not-run': 0 }
  let cached = 0
  for (const { outcome, group } of tests) {
    outcomes[outcome]++
    if (group.cached) cached++
  }
  const { 'not-run': notRun, passed, failed, ...others } = outcomes
  const decided = (...kinds: string[]) => judged.filter(({ decision }) => kinds.includes(decision.kind)).length
  return {
    total: tests.length - notRun,
    passed,
    failed,
    errored: judged.filter(({ test }) => test.outcome === 'failed' && test.detail.errored).length,
    ...others,
    notRun,
    cached,
    added: [...changes.values()].filter((change) => change === 'added').length,
    removed,
    quarantined: decided('listed', 'flake'),
    blocking: decided('blocks'),
  }
}
