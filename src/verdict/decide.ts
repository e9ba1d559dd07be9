import { UNKNOWN } from '../history/test-table.ts'
import type { Decision } from '../model/judgement.ts'
import type { Diagnosis } from '../model/run.ts'
import type { FailingTest } from '../model/test.ts'
import { clip, count, shortCommit } from '../model/words.ts'
import { type Entry, isInDate, type Quarantine } from '../quarantine/list.ts'
import {
  BROKEN_AFTER,
  ENOUGH_EVIDENCE,
  type Evidence,
  type Sighting,
  STORM,
  weightOf,
  withSignature,
} from './evidence.ts'
import { signaturesOf } from './signature.ts'

export interface Knowledge {
  quarantine: Quarantine
  evidence: Evidence
  /** `YYYY-MM-DD` */
  today: string
  autoQuarantine: boolean
  isShared: boolean
  hasHistory: boolean
}

export interface Suspect {
  test: FailingTest
  /** Its id in the history. */
  id: number
  diagnosis: Diagnosis
  /** It failed only through its subtests. */
  isParent: boolean
}

const blocks = (reason: string): Decision => ({ kind: 'blocks', reason })

export function decide(suspect: Suspect, known: Knowledge): Decision {
  const { test } = suspect
  const { quarantine, today } = known
  if (test.outcome === 'recovered') {
    return {
      kind: 'recovered',
      reason: `Passed after ${count(test.detail.failedAttempts, 'failed attempt')} in this run.`,
    }
  }
  if (suspect.isParent) return { kind: 'parent', reason: 'Failed only through its subtests.' }
  if (test.detail.role === 'load-error')
    return blocks('A file failed to load, so its tests never ran. Nothing forgives that.')
  if (!quarantine.isKnown) return blocks(`Nothing is forgiven while ${quarantine.source} cannot be read.`)

  const entries = quarantine.listed.covering(test)
  const entry = entries.find((candidate) => isInDate(candidate, today))
  if (entry) return { kind: 'listed', reason: listedReason(entry, quarantine.source) }
  if (entries[0]) return blocks(outOfDateReason(entries[0], known))

  const decision = decideByHistory(suspect, known)
  if (decision.kind !== 'blocks' || !test.detail.namesakePassed) return decision
  return blocks(
    `${decision.reason} A later test of the same name passed; if that was a retry, set duplicate-names to retries.`,
  )
}

function decideByHistory({ test, id, diagnosis }: Suspect, known: Knowledge): Decision {
  const { quarantine, evidence, today } = known
  if (!known.autoQuarantine) return blocks('Not on the quarantine list, and auto-quarantine is off.')
  const veto = quarantine.never.inForce(test, today)
  if (veto)
    return blocks(`History never forgives it: never_quarantine says so (${quarantine.source}, line ${veto.line}).`)
  if (known.isShared) return blocks('History forgives nothing while several jobs share it. Give each a name.')
  if (!known.hasHistory) return blocks('Not on the quarantine list, and there is no history to show it flaky.')
  if (id === UNKNOWN) return blocks('The default branch has never run this test, so it is no known flake.')

  const sightings = evidence.sightingsOf(id)
  if (sightings.length === 0)
    return blocks('Not a known flake: the default branch has never shown it failing by chance.')
  const ways = signaturesOf(test, diagnosis).map((way) => withSignature(sightings, way))
  const weakest = ways.reduce((a, b) => (weightOf(b) < weightOf(a) ? b : a))
  if (weakest.length === 0) {
    return blocks(
      `${weightOf(sightings) >= ENOUGH_EVIDENCE ? 'Known flaky' : 'It failed once before'}, but it has never failed this way.`,
    )
  }
  if (weightOf(weakest) < ENOUGH_EVIDENCE) {
    return blocks(
      `Failed this way only once, at ${shortCommit(weakest[0]?.commit ?? '')}, and the next commit may have fixed it.`,
    )
  }

  const inARow = evidence.failingStreak(id).length + test.detail.failedAttempts
  if (inARow >= BROKEN_AFTER)
    return blocks(`A known flake, but it has now failed ${inARow} times in a row, which is a break.`)
  return { kind: 'flake', reason: flakeReason(weakest) }
}

/** Many known flakes at once have a common cause. */
export function afterStormRule(decisions: Decision[]): Decision[] {
  const flakes = decisions.filter(({ kind }) => kind === 'flake').length
  if (flakes <= STORM) return decisions
  const storm = blocks(`A known flake, but ${flakes} of them failed at once, and more than ${STORM} is a break.`)
  return decisions.map((decision) => (decision.kind === 'flake' ? storm : decision))
}

function listedReason({ line, end, meta }: Entry, source: string): string {
  return `Quarantined${end ? ` until ${end}` : ''} by ${source}, line ${line}${meta ? ` (${clip(meta, 200)})` : ''}.`
}

function outOfDateReason({ line, start, end }: Entry, { quarantine, today }: Knowledge): string {
  const when = start && today < start ? `does not start until ${start}` : `ended on ${end}`
  return `Its quarantine ${when} (${quarantine.source}, line ${line}).`
}

function flakeReason(sightings: Sighting[]): string {
  const proof = sightings.findLast(({ kind }) => kind !== 'short-episode')
  if (proof?.kind === 'recovery') return `Failed this way and passed on a retry at ${shortCommit(proof.commit)}.`
  if (proof) return `Failed this way and passed on the same commit, ${shortCommit(proof.commit)}.`
  const [earlier, later] = sightings.slice(-2).map(({ commit }) => shortCommit(commit))
  return `Failed this way at ${earlier} and at ${later}, and each time passed again within two runs.`
}
