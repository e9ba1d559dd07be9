import type { CheckTarget } from '../github/checks.ts'
import type { Access } from '../github/client.ts'
import type { Services } from '../github/services.ts'
import type { Check, CheckReceipt } from '../model/check.ts'
import { messageOf } from '../model/problem.ts'
import { type JobResult, verdictOf } from '../model/result.ts'
import { forPublishing } from '../redact/publishing.ts'
import { ANNOTATION_BUDGET, annotationsOf, leftOutRemarks } from '../render/annotations.ts'
import { toMarkdown } from '../render/markdown.ts'
import { reportOf } from '../render/report.ts'
import { titleOf } from '../render/wording.ts'

export interface CheckOptions {
  when: 'always' | 'on-failure' | 'never'
  reportOnly: boolean
}

export interface CheckRoute {
  services: Services
  access: Access
  target: CheckTarget
}

export interface PublishedCheck extends Omit<CheckReceipt, 'remark'> {
  remarks: string[]
}

const SUMMARY_BYTES = 65_535
const NO_CHECK: PublishedCheck = { url: '', isAnnotated: false, remarks: [] }

export function checkOf(results: readonly JobResult[], reportOnly: boolean): { check: Check; remarks: string[] } {
  const annotations = annotationsOf(results, ANNOTATION_BUDGET)
  const remarks = leftOutRemarks(annotations)
  const check: Check = {
    conclusion: reportOnly ? 'neutral' : verdictOf(results) === 'pass' ? 'success' : 'failure',
    title: forPublishing(titleOf(results)),
    summary: toMarkdown(reportOf(results, { audience: 'check', remarks }), SUMMARY_BYTES),
    annotations: annotations.shown,
  }
  return { check, remarks }
}

/** Never throws. */
export async function publishCheck(
  results: readonly JobResult[],
  { when, reportOnly }: CheckOptions,
  route: CheckRoute,
): Promise<PublishedCheck> {
  const { services, access, target } = route
  try {
    if (when === 'never') return NO_CHECK
    if (when === 'on-failure' && verdictOf(results) === 'pass') {
      // A commit shows the latest check of each name, so only another can take a red one away.
      const isRerun = results.some(({ origin }) => origin.attempt > 1)
      if (!isRerun || !(await services.call('showsUnsuccessfulCheck', access, target))) return NO_CHECK
    }
    const { check, remarks } = checkOf(results, reportOnly)
    const { url, isAnnotated, remark } = await services.call('createCheck', access, target, check)
    return { url, isAnnotated, remarks: isAnnotated ? remarks : remark ? [remark] : [] }
  } catch (error) {
    return { ...NO_CHECK, remarks: [`No check run: ${messageOf(error)}.`] }
  }
}
