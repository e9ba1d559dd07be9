import type { Judgement } from '../model/judgement.ts'
import { hasDetail, type Test } from '../model/test.ts'

function resultOf(test: Test) {
  if (!hasDetail(test) || test.outcome === 'recovered') return { status: 'ok' }
  const message = test.detail.failures.map((failure) => failure.message).join('\n')
  return test.outcome === 'crashed' || test.detail.errored
    ? { status: 'error', error: message }
    : { status: 'failure', failure: message }
}

/** Sphere Engine's `report.json`, which has no way to say that a test did not run. */
export function sphereJson({ tests }: Judgement): string {
  const ran = tests.filter(({ outcome }) => outcome !== 'skipped' && outcome !== 'not-run')
  const rows = ran.map((test) => ({
    name: test.name,
    classname: test.suite || undefined,
    time: test.durationMs === undefined ? undefined : Number((test.durationMs / 1000).toFixed(6)),
    ...resultOf(test),
  }))
  return `${JSON.stringify(rows, null, 2)}\n`
}
