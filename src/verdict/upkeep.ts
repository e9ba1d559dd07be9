import { CACHED, PASSED, RECOVERED } from '../history/codes.ts'
import { codeAt, type History } from '../history/history.ts'
import type { Judgement, Upkeep } from '../model/judgement.ts'
import { hasDetail, type Test } from '../model/test.ts'
import { DAY_MS, isoDay } from '../model/time.ts'
import { type Entry, entryName, type Quarantine } from '../quarantine/list.ts'
import { ENOUGH_EVIDENCE, Evidence, weightOf, withSignature } from './evidence.ts'

const EXPIRES_SOON_DAYS = 14
const PASSES_TO_RETIRE = 30
/** How far back a test's last 30 passes are sought. */
const RUNS_SEARCHED = 100

function hasStoppedFailing(test: Test, history: History): boolean {
  if (hasDetail(test)) return false
  const id = history.tests.idOf(test)
  const codes = history.runs.slice(-RUNS_SEARCHED).map((run) => codeAt(run, id))
  const attempts = codes.filter((code) => code >= PASSED && code < CACHED).slice(-PASSES_TO_RETIRE)
  return attempts.length === PASSES_TO_RETIRE && attempts.every((code) => code < RECOVERED)
}

function adviceOn(
  entry: Entry,
  covered: Test[],
  seesAllTests: boolean,
  history: History,
  now: number,
): string | undefined {
  if (entry.end && entry.end < isoDay(now)) return `ended on ${entry.end}; remove it or move the date`
  if (covered.length === 0) return seesAllTests ? 'matches no test of this job' : undefined
  if (covered.every((test) => hasStoppedFailing(test, history)))
    return `has passed its last ${PASSES_TO_RETIRE} runs, so the entry can go`
  return entry.end && entry.end <= isoDay(now + EXPIRES_SOON_DAYS * DAY_MS) ? `expires on ${entry.end}` : undefined
}

/** Worst first. */
export function knownFlakes(history: History, now: number): Upkeep['knownFlakes'] {
  const evidence = new Evidence(history, now)
  const flakes = [...evidence.suspects()].filter(([id]) => {
    const sightings = evidence.sightingsOf(id)
    const weightOfWay = (way: string) => weightOf(withSignature(sightings, way))
    return sightings.some(({ signatures }) => signatures.some((way) => weightOfWay(way) >= ENOUGH_EVIDENCE))
  })
  const runs = evidence.window.length
  return flakes
    .map(([id, failures]) => ({ ...history.tests.nameOf(id), failures, runs }))
    .sort((a, b) => b.failures - a.failures)
}

export function upkeepOf(
  judgement: Judgement,
  quarantine: Quarantine,
  history: History,
  isPartial: boolean,
  now: number,
): Upkeep {
  const covered = new Map(quarantine.listed.entries.map((entry) => [entry, [] as Test[]]))
  for (const test of covered.size > 0 ? judgement.tests : []) {
    for (const entry of quarantine.listed.covering(test)) covered.get(entry)?.push(test)
  }
  const seesAllTests = !isPartial && !judgement.problems.some(({ blocks }) => blocks)
  const entries = [...covered].flatMap(([entry, tests]) => {
    const advice = adviceOn(entry, tests, seesAllTests, history, now)
    return advice ? [{ name: entryName(entry), line: entry.line, advice }] : []
  })
  return { entries, knownFlakes: knownFlakes(history, now) }
}
