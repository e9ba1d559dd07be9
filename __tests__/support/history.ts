import { commitId } from '../../scripts/stand-in/job.mjs'
import { bucketOf } from '../../src/history/codes.ts'
import { emptyHistory } from '../../src/history/history.ts'
import { withRun } from '../../src/history/record.ts'
import { durationIn, resultIn } from '../../src/history/results.ts'

export const START = Date.parse('2026-01-01T00:00:00Z')
const group = { name: 'suite', isGoPackage: false, file: undefined, report: '', cached: false }

/** A run to record, from `{ name: milliseconds | outcome | [outcome, milliseconds] }`. */
export function newRun(uid, time, results) {
  const tests = Object.entries(results).map(([name, result]) => {
    const [outcome, durationMs] = typeof result === 'number' ? ['passed', result] : [result].flat()
    return { group, suite: 'suite', name, outcome, durationMs }
  })
  const having = (wanted) => tests.filter(({ outcome }) => outcome === wanted)
  const counts = {
    passed: having('passed').length,
    failed: having('failed').length,
    skipped: having('skipped').length,
    recovered: having('recovered').length,
    notRun: 0,
    cached: 0,
  }
  const testMs = tests.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0)
  const facts = {
    uid,
    commit: commitId(uid),
    runId: '',
    attempt: 1,
    time,
    verdict: counts.failed ? 'fail' : 'pass',
    isSound: true,
    isPartial: false,
    counts,
    testMs,
    unlistedFailures: counts.failed,
    stopped: { goPackages: [], otherTests: false },
  }
  return {
    facts,
    tests,
    notes: having('failed').map((test) => ({
      test: tests.indexOf(test),
      decision: 'blocks',
      files: [],
      signatures: [{ masked: 's' }],
      headline: `failed in ${uid}`,
    })),
    repositoryUrl: '',
  }
}

/** `resultsOf(run)` gives each run's results. */
export function historyOf(runs, hoursApart, resultsOf) {
  let history = emptyHistory()
  for (let run = 0; run < runs; run++)
    history = withRun(history, newRun(String(run), START + run * hoursApart * 3_600_000, resultsOf(run)))
  return history
}

/** What a history says, whatever ids its tests have. */
export const contentOf = (history) =>
  history.runs.map((run) => ({
    uid: run.uid,
    notes: run.notes.map((note) => ({ ...note, test: history.tests.nameOf(note.test) })),
    results: Object.fromEntries(
      history.tests.data.names.flatMap((name, id) =>
        resultIn(run, id) ? [[name, [resultIn(run, id).outcome, bucketOf(durationIn(history, run, id))]]] : [],
      ),
    ),
  }))
