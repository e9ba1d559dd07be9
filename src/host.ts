import type { JobId, JobResult } from './model/result.ts'
import type { Origin } from './model/run.ts'
import type { LoadedQuarantine } from './quarantine/load.ts'
import type { Repository } from './repo/repository.ts'
import type { Echo } from './run/command.ts'
import type { HistoryStore } from './store/store.ts'

/** What the place that Gate runs in gives the pipeline: a workflow's job, a terminal or a replay. */
export interface Host {
  job: JobId
  origin: Origin
  /** Whether this run goes into the history. */
  records: boolean
  store: HistoryStore
  repository: Repository
  /** Reads the list before any test can change it. `matters`: something failed, or the list will be recorded. */
  openQuarantine(): Promise<(matters: boolean) => Promise<LoadedQuarantine>>
  /** Reports from before this are stale. */
  jobStartMs?: number | undefined
  echo: Echo
  /** A job summary will be made from the result. */
  wantsAdvice?: boolean
  /** Gets the verdict as soon as it stands, while the history is still to be saved. */
  onVerdict?(result: JobResult): void
  /** Gets the whole result while the history is being saved, and once more if that goes wrong. */
  onResult?(result: JobResult): void
}
