import { Baseline } from '../history/baseline.ts'
import type { History, RunRecord } from '../history/history.ts'
import { runsUpTo } from '../history/order.ts'
import { recentResults } from '../history/results.ts'
import { UNKNOWN } from '../history/test-table.ts'
import type { Decision } from '../model/decision.ts'
import {
  type JobId,
  type JobResult,
  type JudgedTest,
  RESULT_VERSION,
  type SilencedTest,
  type TestRow,
} from '../model/result.ts'
import type { Origin, Run } from '../model/run.ts'
import type { Diagnosis, Sources } from '../model/sources.ts'
import type { Test, TestName } from '../model/test.ts'
import { isoDay } from '../model/time.ts'
import type { Quarantine } from '../quarantine/list.ts'
import { tally } from './counts.ts'
import { afterStormRule, blocks, decide, type Knowledge } from './decide.ts'
import { Evidence, writerOf } from './evidence.ts'
import { type FailedTest, failedTestsIn } from './failed-tests.ts'
import { missingTests, NOTHING_MISSING } from './missing.ts'
import { Silencing, silencedProblems } from './silenced.ts'
import { distinctAttempts } from './streaks.ts'
import { flakyOnArrival, notRunProblems, SHARED_HISTORY } from './warnings.ts'

export interface Rules {
  autoQuarantine: boolean
  failOnNotRun: boolean
  failOnSilenced: boolean
  partial: boolean
}

/** All that a verdict rests on. */
export interface Facts {
  job: JobId
  /** Its `time` stands for now. */
  origin: Origin
  run: Run
  diagnoses: ReadonlyMap<Test, Diagnosis>
  sources: Sources
  history: History
  quarantine: Quarantine
  rules: Rules
  /** Whether this run will be recorded. */
  records: boolean
}

/** The result, and what the history and the advice need beyond it. */
export interface Judgement {
  result: JobResult
  /** In the order of the result's `tests`. */
  tests: readonly Test[]
  /** In the order of the result's `judged`. */
  failed: FailedTest[]
  evidence: Evidence
}

function knowledgeOf(
  { run, history, origin, records, quarantine, sources, rules }: Facts,
  runs: readonly RunRecord[],
): Knowledge {
  const evidence = new Evidence(history.runs, origin.time)
  const hasTwin = records && origin.runId !== '' && history.runs.some((record) => writerOf(record) === writerOf(origin))
  return {
    quarantine,
    evidence,
    sources,
    earlierRuns: distinctAttempts(runs, { runId: origin.runId, fingerprint: run.fingerprint }),
    today: isoDay(origin.time),
    isShared: evidence.isShared || hasTwin,
    autoQuarantine: rules.autoQuarantine,
    hasHistory: history.runs.length > 0,
  }
}

function judgedTest(test: FailedTest, decision: Decision, baseline: Baseline, runs: readonly RunRecord[]): JudgedTest {
  const { id, isParent, finding, files, signatures, ...shown } = test
  const isFailing = test.outcome !== 'recovered' || decision.kind === 'blocks'
  const precedent = isFailing ? baseline.precedentOf(id, signatures) : undefined
  return { decision, precedent, recent: id === UNKNOWN ? [] : recentResults(runs, id), ...shown }
}

function rowsOf(
  tests: readonly Test[],
  ids: Int32Array,
  judged: JudgedTest[],
  baseline: Baseline | undefined,
  commit: string,
): TestRow[] {
  const precedents = new Map(judged.map(({ row, precedent }) => [row, precedent]))
  return tests.map(({ suite, name, outcome, durationMs }, row) => {
    const precedent = outcome === 'passed' ? undefined : precedents.get(row)
    return {
      suite,
      name,
      outcome,
      durationMs,
      change: baseline?.changeOf(ids[row] ?? UNKNOWN, outcome, commit, precedent),
    }
  })
}

export function judge(facts: Facts): Judgement {
  const { job, origin, run, history, quarantine, rules, sources } = facts
  // A job of the default branch that starts late, or again, tests older code than the runs that overtook it.
  const runs = facts.records ? runsUpTo(history.runs, origin) : history.runs
  const ids = history.tests.idsOf(run.tests)
  const known = knowledgeOf(facts, runs)
  const baseline = new Baseline(runs)
  const silencing = new Silencing(baseline, origin.commit)

  const failed = failedTestsIn(run.tests, ids, facts.diagnoses, sources)
  const decisions = afterStormRule(failed.map((test) => decide(test, known)))
  const newlyListed: SilencedTest[] = []
  const judged = failed.map((test, place) => {
    let decision = decisions[place] as Decision
    if (decision.kind === 'listed' && silencing.isNewlyListed(test, quarantine.source)) {
      newlyListed.push({ suite: test.suite, name: test.name, row: test.row, how: 'quarantined' })
      if (rules.failOnSilenced) decision = blocks({ kind: 'newly-listed', entry: decision.entry })
    }
    return judgedTest(test, decision, baseline, runs)
  })
  // A runner reports as skipped the tests that a filter leaves out.
  const skipped = rules.partial ? [] : silencing.skipped(run.tests, ids)
  const silenced = newlyListed.concat(skipped)

  const isListed = (test: TestName) => quarantine.listed.inForce(test, known.today) !== undefined
  const missing = rules.partial
    ? NOTHING_MISSING
    : missingTests(run, ids, { tests: history.tests, runs }, sources, isListed)
  const tests = missing.notRun.length > 0 ? run.tests.concat(missing.notRun) : run.tests
  const rows = rowsOf(
    tests,
    ids,
    judged,
    history.tests.size > 0 && runs.length > 0 ? baseline : undefined,
    origin.commit,
  )
  const notRun = rows.filter(({ outcome }) => outcome === 'not-run')
  const problems = [
    ...run.problems,
    ...missing.problems,
    ...silencedProblems(silenced, rules.failOnSilenced),
    ...notRunProblems(notRun, rules.failOnNotRun),
    ...flakyOnArrival(judged.filter(({ row }) => rows[row]?.change === 'added')),
    ...(known.isShared ? [SHARED_HISTORY] : []),
  ]
  const counts = tally(rows, judged, {
    cached: tests.reduce((sum, { group }) => sum + Number(group.cached), 0),
    removed: missing.removed.length,
    blocking: (rules.failOnNotRun ? notRun.length : 0) + (rules.failOnSilenced ? skipped.length : 0),
  })

  const result: JobResult = {
    version: RESULT_VERSION,
    job,
    origin,
    verdict: counts.blocking > 0 || problems.some((problem) => problem.blocks) ? 'fail' : 'pass',
    counts,
    tests: rows,
    judged,
    silenced,
    removed: missing.removed,
    problems,
    notes: [...run.notes],
    quarantineSource: quarantine.source,
    history: { runs: history.runs.length, saved: false },
  }
  return { result, tests, failed, evidence: known.evidence }
}
