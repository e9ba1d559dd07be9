import { keptFromRunning } from '../history/absent.ts'
import { Baseline } from '../history/baseline.ts'
import { RECENT_RUNS, resultIn } from '../history/results.ts'
import { UNKNOWN } from '../history/test-table.ts'
import type { Counsel } from '../model/counsel.ts'
import { emptyRun } from '../model/run.ts'
import { isTried, type Test } from '../model/test.ts'
import { type Facts, judge } from './judge.ts'

type Diagnose = (tests: readonly Test[]) => Facts['diagnoses']

export function counselOf(facts: Omit<Facts, 'run' | 'diagnoses'>, diagnose: Diagnose): Counsel {
  const { history, rules, records } = facts
  const baseline = new Baseline(history.runs)
  return {
    records,
    decide(all) {
      const tests = all.filter(isTried)
      if (tests.length === 0) return new Map()
      const run = { ...emptyRun('unknown'), tests }
      const { result } = judge({ ...facts, run, diagnoses: diagnose(tests), rules: { ...rules, partial: true } })
      return new Map(result.judged.map(({ row, decision }) => [tests[row] as Test, decision]))
    },
    pastOf(test) {
      const id = history.tests.idsOf([test])[0] ?? UNKNOWN
      if (history.runs.length > 0 && (id === UNKNOWN || !baseline.runWith(id))) return undefined
      const results = history.runs.slice(-RECENT_RUNS).map((run) => resultIn(run, id))
      const attempted = results.filter((result) => result?.isAttempt)
      return { runs: attempted.length, failures: attempted.filter((result) => result?.outcome !== 'passed').length }
    },
    keptFromRunning: (run) => (rules.partial ? [] : keptFromRunning(run, history)),
  }
}
