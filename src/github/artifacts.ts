import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { DefaultArtifactClient } from '@actions/artifact'
import type { BackupCopy } from '../store/backup.ts'
import { type Access, clientOf, isForbidden, statusOf } from './client.ts'
import { RECORDING_EVENTS } from './context.ts'
import { privateFolder, within } from './toolkit-thread.ts'

const MOST_PAGES = 5
const GONE = [404, 410]

const late = () => new Error('GitHub did not answer in time')

/** The file goes up as it is, under its own name. */
export async function uploadArtifact(name: string, bytes: Uint8Array, days: number, deadline: number): Promise<void> {
  const file = join(privateFolder(), name)
  writeFileSync(file, bytes)
  // Asked for more than the repository allows, the library warns.
  const retentionDays = Math.min(days, Number(process.env.GITHUB_RETENTION_DAYS) || days)
  const upload = new DefaultArtifactClient().uploadArtifact(name, [file], privateFolder(), {
    skipArchive: true,
    retentionDays,
  })
  await within(deadline, upload, late)
}

async function artifactsNamed(access: Access, name: string, branch: string): Promise<BackupCopy[]> {
  const { owner, repo } = access
  const { paginate, rest } = clientOf(access)
  let pages = 0
  const artifacts = await paginate(
    rest.actions.listArtifactsForRepo,
    { owner, repo, name, per_page: 100 },
    ({ data }, done) => {
      if (++pages === MOST_PAGES) done()
      return data
    },
  )
  // A fork's branch can have any name.
  return artifacts
    .filter(
      ({ expired, workflow_run: run }) =>
        !expired && run?.head_branch === branch && run.head_repository_id === run.repository_id,
    )
    .sort((a, b) => Date.parse(b.created_at ?? '') - Date.parse(a.created_at ?? '') || b.id - a.id)
    .map(({ id, workflow_run }) => ({ id, runId: String(workflow_run?.id) }))
}

/** Those that seem to be of this repository's own `branch`, newest first. None, without `actions: read`. */
export async function listArtifacts(
  access: Access,
  name: string,
  branch: string,
  deadline: number,
): Promise<BackupCopy[]> {
  if (!access.token) return []
  return within(deadline, artifactsNamed(access, name, branch), late).catch((error) =>
    isForbidden(error) ? [] : Promise.reject(error),
  )
}

/** A pull request's run and a tag's can bear the branch's name too. Only the branch's own runs test a commit that is on it. */
async function isRunOf(access: Access, runId: string, branch: string): Promise<boolean> {
  const { owner, repo } = access
  const { rest } = clientOf(access)
  const { data: run } = await rest.actions.getWorkflowRun({ owner, repo, run_id: Number(runId) })
  if (!RECORDING_EVENTS.includes(run.event)) return false
  try {
    const basehead = `refs/heads/${branch}...${run.head_sha}`
    const { data } = await rest.repos.compareCommitsWithBasehead({ owner, repo, basehead, per_page: 1 })
    return data.status === 'behind' || data.status === 'identical'
  } catch (error) {
    // The workflow's author withheld `contents: read`, which is not a forger's to choose.
    if (statusOf(error) === 403 && isForbidden(error)) return true
    throw error
  }
}

async function trustedBytes(
  access: Access,
  { id, runId }: BackupCopy,
  branch: string,
): Promise<Uint8Array | undefined> {
  if (!(await isRunOf(access, runId, branch))) return undefined
  const { owner, repo } = access
  const { data } = await clientOf(access).rest.actions.downloadArtifact({
    owner,
    repo,
    artifact_id: id,
    archive_format: 'zip',
    request: { parseSuccessResponseBody: false },
  })
  return buffer(data as NodeJS.ReadableStream)
}

/** Undefined if it is gone, or if no push, scheduled or manual run of `branch` made it. */
export function fetchTrustedArtifact(
  access: Access,
  copy: BackupCopy,
  branch: string,
  deadline: number,
): Promise<Uint8Array | undefined> {
  return within(deadline, trustedBytes(access, copy, branch), late).catch((error) =>
    GONE.includes(statusOf(error) ?? 0) ? undefined : Promise.reject(error),
  )
}
