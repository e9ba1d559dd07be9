import type { FailureNote, RunFacts } from '../history/history.ts'
import type { NewRun } from '../history/record.ts'
import { failedAttempts } from '../model/attempts.ts'
import type { JobResult, JudgedTest } from '../model/result.ts'
import { isoDay } from '../model/time.ts'
import { storedLine } from '../signature/signatures.ts'
import type { FailedTest } from './failed-tests.ts'
import type { Facts, Judgement } from './judge.ts'

/** Enough to tell a pull request which of its failures it has from a very red default branch. */
const MOST_NOTES = 2000
const MOST_PROBLEMS = 5
const NOTE_ORDER = ['blocks', 'flake', 'recovered', 'listed']
/** These block by choice, and cast no doubt on the run's results. */
const CHOSEN_PROBLEMS = ['not-run', 'silenced']

function notesOf({ result, failed }: Judgement): FailureNote[] {
  const rank = (place: number) => NOTE_ORDER.indexOf(result.judged[place]?.decision.kind ?? '')
  const places = [...failed.keys()].filter((place) => rank(place) >= 0).sort((a, b) => rank(a) - rank(b))
  return places.slice(0, MOST_NOTES).map((at) => {
    const { row, decision, place, headline } = result.judged[at] as JudgedTest
    const { files, signatures } = failed[at] as FailedTest
    return {
      test: row,
      decision: decision.kind as FailureNote['decision'],
      because: decision.kind === 'blocks' ? decision.because.kind : undefined,
      place,
      files,
      signatures: signatures().map(({ formerly, ...stored }) => stored),
      headline: storedLine(headline),
    }
  })
}

function stoppedIn({ result, tests }: Judgement): RunFacts['stopped'] {
  const hasStopped = ({ decision, attempts }: JudgedTest) =>
    decision.kind === 'blocks' || failedAttempts(attempts).some(({ kind }) => kind === 'crashed')
  const groups = result.judged.filter(hasStopped).flatMap(({ row }) => tests[row]?.group ?? [])
  return {
    goPackages: [...new Set(groups.filter(({ isGoPackage }) => isGoPackage).map(({ name }) => name))],
    otherTests: groups.some(({ isGoPackage }) => !isGoPackage),
  }
}

function blockedBy({ verdict, counts, problems }: JobResult): RunFacts['blockedBy'] {
  const first = problems.filter(({ blocks }) => blocks).slice(0, MOST_PROBLEMS)
  const stored = first.map(({ kind, message }) => ({ kind, message: storedLine(message) }))
  return verdict === 'fail' ? { tests: counts.blocking, problems: stored } : undefined
}

function listOf({ quarantine, origin }: Facts): RunFacts['list'] {
  const today = isoDay(origin.time)
  const entries = quarantine.listed.entries.filter(({ end = today }) => end >= today).map(({ meta, ...entry }) => entry)
  return quarantine.isKnown ? { source: quarantine.source, entries } : undefined
}

/** What the history keeps of a judged run. Forks can read the cache, so that is never captured output. */
export function toNewRun(judgement: Judgement, facts: Facts, uid: string, blobs?: RunFacts['blobs']): NewRun {
  const { result, tests } = judgement
  const { commit, runId, attempt, time, wallMs, repositoryUrl } = result.origin
  const { passed, failed, crashed, skipped, recovered, notRun, cached } = result.counts
  return {
    facts: {
      uid,
      commit,
      runId,
      attempt,
      time,
      wallMs,
      fingerprint: runId ? facts.run.fingerprint : undefined,
      verdict: result.verdict,
      isSound: !result.problems.some(({ blocks, kind }) => blocks && !CHOSEN_PROBLEMS.includes(kind)),
      isPartial: facts.rules.partial,
      counts: { passed, failed: failed + crashed, skipped, recovered, notRun, cached },
      testMs: Math.round(tests.reduce((sum, { durationMs = 0, group }) => sum + (group.cached ? 0 : durationMs), 0)),
      unlistedFailures: result.judged.filter(
        (test) => test.decision.kind !== 'parent' && !facts.quarantine.listed.inForce(test, isoDay(time)),
      ).length,
      stopped: stoppedIn(judgement),
      blockedBy: blockedBy(result),
      blobs,
      list: listOf(facts),
    },
    tests,
    notes: notesOf(judgement),
    repositoryUrl,
  }
}
