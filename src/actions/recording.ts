import type { JobResult } from '../model/result.ts'
import { shortCommit } from '../model/words.ts'
import type { Head } from '../repo/git.ts'

/** A result must not be filed under a commit that it may not be of. */
export function whyNotRecorded(head: Head, commit: string): string | undefined {
  if (head.kind === 'unreadable')
    return "Not recorded: git cannot read the checkout, so Gate cannot tell that it is this run's commit (GITHUB_SHA)."
  return head.kind === 'commit' && head.id !== commit
    ? `Not recorded: the job checked out ${shortCommit(head.id)}, which is not this run's commit (GITHUB_SHA).`
    : undefined
}

export function historyRemarks({ job, history, problems }: JobResult): string[] {
  if (history.runs > 0 || problems.some(({ kind }) => kind === 'history')) return []
  const backup =
    'If it had one that the cache has dropped, "actions: read" in the job\'s permissions lets Gate restore its backup.'
  if (history.saved) return [`This is the first run in the history of "${job.key}". ${backup}`]
  const advice =
    'Push, scheduled and manual runs of this job on the default branch record it. If they use another workflow, give both the same history-key.'
  return [`There is no history for "${job.key}" yet, so no flake is known. ${advice} ${backup}`]
}
