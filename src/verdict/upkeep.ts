import type { History } from '../history/history.ts'
import { RECENT_RUNS, resultIn } from '../history/results.ts'
import { PASSES_TO_RETIRE, type Upkeep } from '../model/advice.ts'
import type { Entry } from '../model/decision.ts'
import { hasFailed, type Test } from '../model/test.ts'
import { DAY_MS, isoDay } from '../model/time.ts'
import { ENOUGH_EVIDENCE, type Evidence, sightingsLike, weightOf } from './evidence.ts'
import type { Facts, Judgement } from './judge.ts'

const EXPIRES_SOON_DAYS = 14

function hasStoppedFailing(test: Test, history: History): boolean {
  if (hasFailed(test)) return false
  const id = history.tests.idOf(test)
  const results = history.runs.slice(-RECENT_RUNS).map((run) => resultIn(run, id))
  const attempts = results.filter((result) => result?.isAttempt).slice(-PASSES_TO_RETIRE)
  return attempts.length === PASSES_TO_RETIRE && attempts.every((result) => result?.outcome === 'passed')
}

function stateOf(
  entry: Entry,
  covered: Test[],
  seesAllTests: boolean,
  { history, origin }: Facts,
): Upkeep['entries'][0]['state'] | undefined {
  if (entry.end && entry.end < isoDay(origin.time)) return 'ended'
  if (covered.length === 0) return seesAllTests ? 'unmatched' : undefined
  if (covered.every((test) => hasStoppedFailing(test, history))) return 'stopped-failing'
  return entry.end && entry.end <= isoDay(origin.time + EXPIRES_SOON_DAYS * DAY_MS) ? 'ends-soon' : undefined
}

/** Worst first. */
function knownFlakes(evidence: Evidence, history: History): Upkeep['knownFlakes'] {
  const flakes = [...evidence.candidates()].filter(([id]) => {
    const sightings = evidence.sightingsOf(id)
    return sightings.some(({ signatures }) =>
      signatures.some((way) => weightOf(sightingsLike(way, sightings)) >= ENOUGH_EVIDENCE),
    )
  })
  return flakes
    .map(([id, failures]) => ({ ...history.tests.nameOf(id), failures, runs: evidence.runCount }))
    .sort((a, b) => b.failures - a.failures)
}

export function upkeepOf({ result, tests, evidence }: Judgement, facts: Facts): Upkeep {
  const { listed } = facts.quarantine
  const covered = new Map(listed.entries.map((entry) => [entry, [] as Test[]]))
  for (const test of covered.size > 0 ? tests : []) {
    for (const entry of listed.covering(test)) covered.get(entry)?.push(test)
  }
  const seesAllTests = !facts.rules.partial && !result.problems.some(({ blocks }) => blocks)
  const entries = [...covered].flatMap(([entry, some]) => {
    const state = stateOf(entry, some, seesAllTests, facts)
    return state ? [{ entry, state }] : []
  })
  return { entries, knownFlakes: knownFlakes(evidence, facts.history) }
}
