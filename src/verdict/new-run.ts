import type { NewRun } from '../history/record.ts'
import type { Judgement } from '../model/judgement.ts'
import type { Origin } from '../model/run.ts'
import { clip } from '../model/words.ts'
import { maskRandomStrings } from '../redact/random-strings.ts'
import { packageOf } from './missing.ts'
import { signaturesOf } from './signature.ts'

/** More failures than this are a storm many times over. Their outcomes are kept, and their words are not. */
const MOST_NOTES = 50
const HEADLINE_LENGTH = 200

/** What the history keeps of a judged run. Forks can read the cache, so that is never captured output. */
export function toNewRun(judgement: Judgement, origin: Origin, uid: string, isPartial: boolean): NewRun {
  const { verdict, counts, tests, judged, problems } = judgement
  const { commit, runId, attempt, time, wallMs, repositoryUrl } = origin
  const own = judged.filter(({ isParent }) => !isParent)
  const blocked = judged.filter(
    ({ test, decision }) =>
      decision.kind === 'blocks' || test.outcome === 'crashed' || test.detail.failures.some(({ crash }) => crash),
  )
  const { passed, skipped, recovered, notRun, cached } = counts
  return {
    facts: {
      uid,
      commit,
      runId,
      attempt,
      time,
      wallMs,
      verdict,
      isSound: !problems.some(({ blocks, kind }) => blocks && kind !== 'not-run'),
      isPartial,
      counts: { passed, failed: counts.failed + counts.crashed, skipped, recovered, notRun, cached },
      testMs: Math.round(tests.reduce((sum, { durationMs = 0, group }) => sum + (group.cached ? 0 : durationMs), 0)),
      failures: own.length,
      blockedPackages: [...new Set(blocked.map(({ test }) => packageOf(test.group)))],
    },
    tests,
    notes: own.slice(0, MOST_NOTES).map((failure) => ({
      test: failure.test,
      signatures: signaturesOf(failure.test, failure),
      headline: clip(maskRandomStrings(failure.words().headline), HEADLINE_LENGTH),
    })),
    repositoryUrl,
  }
}
