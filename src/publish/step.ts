import { annotate, appendToSummary, echo, fail, setOutput, summaryRoom, warn } from '../github/step.ts'
import type { Problem } from '../model/problem.ts'
import { countsOf, type JobResult, verdictOf } from '../model/result.ts'
import { clip } from '../model/words.ts'
import { annotationsOf, leftOutRemarks } from '../render/annotations.ts'
import { toMarkdown } from '../render/markdown.ts'
import { reportOf } from '../render/report.ts'
import { noColour, toTerminal } from '../render/terminal.ts'
import { problemTitle, titleOf } from '../render/wording.ts'
import type { PublishedCheck } from './check.ts'
import { tryToWrite } from './files.ts'
import { OUTPUTS } from './outputs.ts'

/** The runner keeps this many annotations of each level from a step. */
const COMMANDS_A_LEVEL = 10
const MOST_WARNINGS = 5

export interface StepFacts {
  check: PublishedCheck
  remarks: string[]
  /** Empty if it could not be written. */
  resultFile: string
  fails: boolean
}

const warnOf = (problem: Problem): void => warn(`Gate: ${problemTitle(problem)}`, clip(problem.message, 4000))

/** The log, the workflow commands, the outputs and the job summary. Annotations never go out both ways. */
export function publishStep(results: readonly JobResult[], { check, resultFile, fails, ...step }: StepFacts): void {
  const isSilencing = ({ kind }: Problem) => Number(kind === 'silenced')
  const warnings = results.flatMap(({ problems }) => problems).filter(({ blocks }) => !blocks)
  const shownWarnings = warnings.sort((a, b) => isSilencing(b) - isSilencing(a)).slice(0, MOST_WARNINGS)
  const room = { failure: COMMANDS_A_LEVEL - 1, warning: COMMANDS_A_LEVEL - shownWarnings.length }
  const annotations = check.isAnnotated ? { shown: [], leftOut: 0 } : annotationsOf(results, 2 * COMMANDS_A_LEVEL, room)
  const remarks = [...check.remarks, ...leftOutRemarks(annotations), ...step.remarks]

  echo(toTerminal(reportOf(results, { audience: 'log', remarks }), noColour))
  shownWarnings.forEach(warnOf)
  annotations.shown.forEach(annotate)
  if (fails) fail(`${titleOf(results)}.`)

  const published = { verdict: verdictOf(results), counts: countsOf(results), resultFile, checkUrl: check.url }
  const writeOutputs = () => {
    for (const [name, [, value]] of Object.entries(OUTPUTS)) setOutput(name, value(published))
  }
  const writeSummary = () =>
    appendToSummary(toMarkdown(reportOf(results, { audience: 'summary', remarks }), summaryRoom()))
  for (const problem of [
    ...tryToWrite("the step's outputs", writeOutputs),
    ...tryToWrite('the job summary', writeSummary),
  ])
    warnOf(problem)
}
