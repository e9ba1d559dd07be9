import type { CheckReceipt as CheckResult } from '../model/check.ts'
import { messageOf } from '../model/problem.ts'
import { ANNOTATION_BUDGET, annotationsOf } from '../render/annotations.ts'
import type { Findings } from '../render/findings.ts'
import { toMarkdown } from '../render/markdown.ts'
import { reportOf } from '../render/report.ts'
import { noColour, toTerminal } from '../render/terminal.ts'
import { titleOf } from '../render/wording.ts'
import type { Context } from './context.ts'
import type { Services } from './services.ts'
import { commandAnnotations, echo, issueCommands, leftOutRemarks, setOutputs, writeSummary } from './step.ts'

export interface Publishing {
  context: Context
  services: Services
  checkName: string
  token: string
  check: 'always' | 'on-failure' | 'never'
  reportOnly: boolean
}

export interface PublishedCheck extends CheckResult {
  remarks: string[]
}

const CHECK_SUMMARY_BYTES = 65_535

export async function publishCheck(
  findings: Findings,
  { context, services, checkName, token, check, reportOnly }: Publishing,
): Promise<PublishedCheck> {
  const { judgement } = findings
  if (check === 'never' || (check === 'on-failure' && judgement.verdict === 'pass'))
    return { url: '', isAnnotated: false, remarks: [] }
  const annotations = annotationsOf(judgement, ANNOTATION_BUDGET)
  const remarks = leftOutRemarks(annotations)
  const summary = toMarkdown(reportOf(findings, { audience: 'check', remarks }), CHECK_SUMMARY_BYTES)
  const conclusion = reportOnly ? 'neutral' : judgement.verdict === 'pass' ? 'success' : 'failure'
  const result = await services
    .call(
      'createCheck',
      { token, owner: context.owner, repo: context.repo },
      {
        name: checkName,
        headSha: context.headSha,
        runUrl: `${context.origin.repositoryUrl}/actions/runs/${context.origin.runId}`,
      },
      { conclusion, title: titleOf(judgement), summary, annotations: annotations.shown },
    )
    .catch((error): CheckResult => ({ url: '', isAnnotated: false, remark: `No check run: ${messageOf(error)}.` }))
  return { ...result, remarks: result.isAnnotated ? remarks : result.remark ? [result.remark] : [] }
}

/** The log, the workflow commands, the outputs and the job summary. Annotations never go out both ways. */
export function publishStep(
  findings: Findings,
  check: PublishedCheck,
  step: { remarks: string[]; resultFile: string; fails: boolean },
): void {
  const { judgement } = findings
  const annotations = check.isAnnotated ? { shown: [], leftOut: 0 } : commandAnnotations(judgement)
  const remarks = [...check.remarks, ...leftOutRemarks(annotations), ...step.remarks]
  echo(toTerminal(reportOf(findings, { audience: 'log', remarks }), noColour))
  issueCommands(judgement, annotations.shown, step.fails)
  setOutputs({ ...judgement, resultFile: step.resultFile, checkUrl: check.url })
  writeSummary(reportOf(findings, { audience: 'summary', remarks }))
}
