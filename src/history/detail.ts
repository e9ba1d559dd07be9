import { isComplete, type RunRecord } from './history.ts'
import { latestPass } from './results.ts'

/** More failures than this are a storm many times over. Their outcomes are kept, and in time their words are not. */
const MOST_LASTING_NOTES = 50
/** A job that starts late is compared with runs a little before the latest. */
const LATEST_RUNS = 10

/** The files that noted failures came through, whose changes later runs must be able to tell. */
export const notedFiles = (runs: readonly Pick<RunRecord, 'notes'>[]): Set<string> =>
  new Set(runs.flatMap(({ notes }) => notes.flatMap(({ files }) => files)))

/**
 * Only the runs that the next one is compared with need every note, every blob id and the quarantine list. An older one
 * keeps the ids of the noted files, while it is the latest to have passed a test that has failed.
 */
export function withoutOldDetail(runs: RunRecord[]): RunRecord[] {
  const [latest, complete] = [runs.at(-1), runs.findLast(isComplete)]
  const isCompared = (run: RunRecord) =>
    [latest, complete].some((one) => run === one || (run.shard && run.runId === one?.runId))
  const noted = new Set(runs.flatMap(({ notes }) => notes.slice(0, MOST_LASTING_NOTES).map(({ test }) => test)))
  const withBlobs = runs.filter(({ blobs }) => blobs)
  const passes = new Set([...noted].map((id) => latestPass(withBlobs, id)))
  const files = withBlobs.length > 0 ? notedFiles(runs) : new Set()

  return runs.map((run, place) => {
    if (isCompared(run) || !(run.blobs || run.list || run.notes.length > MOST_LASTING_NOTES)) return run
    const keepsBlobs = passes.has(run) || runs.length - place <= LATEST_RUNS
    const kept = keepsBlobs ? Object.entries(run.blobs ?? {}).filter(([file]) => files.has(file)) : []
    const blobs = kept.length > 0 ? Object.fromEntries(kept) : undefined
    return { ...run, notes: run.notes.slice(0, MOST_LASTING_NOTES), list: undefined, blobs }
  })
}
