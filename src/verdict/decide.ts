import type { RunRecord } from '../history/history.ts'
import { latestPass } from '../history/results.ts'
import { UNKNOWN } from '../history/test-table.ts'
import { failedAttempts } from '../model/attempts.ts'
import type { BlockReason, Decision, Sighting } from '../model/decision.ts'
import type { Sources } from '../model/sources.ts'
import { isInDate, type Quarantine } from '../quarantine/list.ts'
import { ENOUGH_EVIDENCE, type Evidence, type SignedSighting, STORM, sightingsLike, weightOf } from './evidence.ts'
import type { FailedTest } from './failed-tests.ts'
import { BROKEN_AFTER, streakOf } from './streaks.ts'

export interface Knowledge {
  quarantine: Quarantine
  evidence: Evidence
  /** The distinct attempts before this run, oldest first. */
  earlierRuns: readonly RunRecord[]
  sources: Sources
  /** `YYYY-MM-DD` */
  today: string
  autoQuarantine: boolean
  isShared: boolean
  hasHistory: boolean
}

const MOST_PROOF = 3

export const blocks = (because: BlockReason): Decision => ({ kind: 'blocks', because })

export function decide(test: FailedTest, known: Knowledge): Decision {
  const { quarantine, today } = known
  if (test.isParent) return { kind: 'parent' }
  if (test.finding && !quarantine.listed.inForce(test, today)) return blocks(test.finding)
  if (test.outcome === 'recovered')
    return (!quarantine.listed.inForce(test, today) && failsFirst(test, known)) || { kind: 'recovered' }
  if (test.role === 'load-error') return blocks({ kind: 'load-error' })
  if (!quarantine.isKnown) return blocks({ kind: 'list-unreadable' })

  const entries = quarantine.listed.covering(test)
  const entry = entries.find((candidate) => isInDate(candidate, today))
  if (entry) return { kind: 'listed', entry }
  if (entries[0])
    return blocks({ kind: today < (entries[0].start ?? '') ? 'entry-not-started' : 'entry-ended', entry: entries[0] })
  return decideByHistory(test, known)
}

function decideByHistory(test: FailedTest, known: Knowledge): Decision {
  if (!known.autoQuarantine) return blocks({ kind: 'auto-quarantine-off' })
  const veto = known.quarantine.never.inForce(test, known.today)
  if (veto) return blocks({ kind: 'never-quarantine', entry: veto })
  if (known.isShared) return blocks({ kind: 'shared-history' })
  if (!known.hasHistory) return blocks({ kind: 'no-history' })
  if (test.id === UNKNOWN) return blocks({ kind: 'new-test' })

  const sightings = known.evidence.sightingsOf(test.id)
  if (sightings.length === 0) return blocks({ kind: 'never-flaked' })
  const ways = test.signatures().map((signature) => sightingsLike(signature, sightings))
  const weakest = ways.reduce((a, b) => (weightOf(b) < weightOf(a) ? b : a))
  if (!weakest[0]) return blocks({ kind: 'another-way', isKnownFlaky: weightOf(sightings) >= ENOUGH_EVIDENCE })
  if (weightOf(weakest) < ENOUGH_EVIDENCE) return blocks({ kind: 'one-episode', commit: weakest[0].commit })

  const attempts = streakOf(known.earlierRuns, test.id).failures + failedAttempts(test.attempts).length
  if (attempts >= BROKEN_AFTER) return blocks({ kind: 'keeps-failing', attempts })
  return failsFirst(test, known) ?? hasChanged(test, known) ?? { kind: 'flake', proof: proofIn(weakest) }
}

/** A test that needs a retry every time is broken, as when it works only once a first try has warmed something up. */
function failsFirst({ id }: FailedTest, { earlierRuns, isShared }: Knowledge): Decision | undefined {
  const runs = id === UNKNOWN || isShared ? 1 : streakOf(earlierRuns, id).firstAttempts + 1
  return runs >= BROKEN_AFTER ? blocks({ kind: 'fails-first', runs }) : undefined
}

/** The evidence is about the code as it was. A file of which no version is known counts as unchanged. */
function hasChanged(test: FailedTest, { earlierRuns, sources }: Knowledge): Decision | undefined {
  const passed = latestPass(earlierRuns, test.id)?.blobs ?? {}
  const files = test.files.filter((file) => Object.hasOwn(passed, file) && passed[file] !== sources.blobOf(file))
  return files.length > 0 ? blocks({ kind: 'files-changed', files }) : undefined
}

function proofIn(sightings: SignedSighting[]): Sighting[] {
  const strong = sightings.filter(({ kind }) => kind !== 'short-episode')
  const episodes = new Map(sightings.toReversed().map((sighting) => [sighting.episode, sighting]))
  return (strong.length > 0 ? strong : [...episodes.values()].reverse())
    .slice(-MOST_PROOF)
    .map(({ kind, commit }) => ({ kind, commit }))
}

/** Many known flakes at once have a common cause. */
export function afterStormRule(decisions: Decision[]): Decision[] {
  const flakes = decisions.filter(({ kind }) => kind === 'flake').length
  return flakes <= STORM
    ? decisions
    : decisions.map((one) => (one.kind === 'flake' ? blocks({ kind: 'storm', flakes }) : one))
}
