import { failedAttempts, failuresIn } from '../model/attempts.ts'
import type { JobResult, JudgedTest } from '../model/result.ts'

function statusOf(test: JudgedTest | undefined) {
  if (!test || test.outcome === 'recovered') return { status: 'ok' }
  const message = failuresIn(test.attempts)
    .map((failure) => failure.message)
    .join('\n')
  return test.outcome === 'crashed' || failedAttempts(test.attempts)[0]?.errored
    ? { status: 'error', error: message }
    : { status: 'failure', failure: message }
}

function entriesOf({ tests, judged }: JobResult) {
  const failures = new Map(judged.map((test) => [test.row, test]))
  return tests.flatMap(({ suite, name, outcome, durationMs }, row) => {
    if (outcome === 'skipped' || outcome === 'not-run') return []
    const time = durationMs === undefined ? undefined : Number((durationMs / 1000).toFixed(6))
    return [{ name, classname: suite || undefined, time, ...statusOf(failures.get(row)) }]
  })
}

/** Sphere Engine's `report.json`, which has no way to say that a test did not run. */
export const sphereJson = (results: readonly JobResult[]): string =>
  `${JSON.stringify(results.flatMap(entriesOf), null, 2)}\n`
