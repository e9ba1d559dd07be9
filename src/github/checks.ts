import type { Annotation, Check, CheckReceipt } from '../model/check.ts'
import { messageOf } from '../model/problem.ts'
import { type Access, clientOf, isForbidden, rateLimitMs, statusOf } from './client.ts'

/** Where a check goes. */
export interface CheckTarget {
  name: string
  headSha: string
  runUrl: string
}

function remarkOn(error: unknown): string {
  if (rateLimitMs(error) !== undefined)
    return "No check run: GitHub's rate limit is reached. In a large matrix, set check to on-failure."
  if (isForbidden(error)) {
    return 'No check run: the token may not write checks. Add "checks: write" to the job\'s permissions (a pull request from a fork never has it).'
  }
  return `No check run: ${messageOf(error).slice(0, 200)}.`
}

/** Never throws: the verdict does not depend on the Checks API. */
export async function createCheck(access: Access, target: CheckTarget, check: Check): Promise<CheckReceipt> {
  const { conclusion, title, summary } = check
  const post = async (annotations: Annotation[]) => {
    const { data } = await clientOf(access).rest.checks.create({
      owner: access.owner,
      repo: access.repo,
      name: target.name,
      head_sha: target.headSha,
      status: 'completed',
      conclusion,
      details_url: target.runUrl,
      output: {
        title,
        summary,
        annotations: annotations.map(({ level, line, ...rest }) => ({
          ...rest,
          annotation_level: level,
          start_line: line,
          end_line: line,
        })),
      },
    })
    return { url: data.html_url ?? '', isAnnotated: annotations === check.annotations }
  }

  if (!access.token) return { url: '', isAnnotated: false, remark: 'No check run: token is empty.' }
  return post(check.annotations)
    .catch((error) => (statusOf(error) === 422 && check.annotations.length > 0 ? post([]) : Promise.reject(error)))
    .catch((error) => ({ url: '', isAnnotated: false, remark: remarkOn(error) }))
}

/** Whether the commit shows a check of this name that did not succeed. In doubt it does: one more check harms nothing. */
export async function showsUnsuccessfulCheck(access: Access, { name, headSha }: CheckTarget): Promise<boolean> {
  try {
    const { owner, repo } = access
    const { data } = await clientOf(access).rest.checks.listForRef({ owner, repo, ref: headSha, check_name: name })
    return data.check_runs.some(({ conclusion }) => conclusion !== 'success')
  } catch (error) {
    return access.token !== '' && !isForbidden(error)
  }
}
