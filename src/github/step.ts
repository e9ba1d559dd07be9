import { appendFileSync, statSync } from 'node:fs'
import * as core from '@actions/core'
import type { Judgement } from '../model/judgement.ts'
import { clip, number } from '../model/words.ts'
import { type Annotations, annotationsOf } from '../render/annotations.ts'
import type { Block } from '../render/document.ts'
import { toMarkdown } from '../render/markdown.ts'
import { withoutCommands } from '../render/terminal.ts'
import { problemTitle, titleOf } from '../render/wording.ts'
import { OUTPUTS, type Published } from './outputs.ts'

/** The runner keeps this many annotations of each level from a step, and a summary of this size. */
const COMMANDS_A_LEVEL = 10
const SUMMARY_BYTES = 1_048_576
const MOST_WARNINGS = 5

/** Untrimmed, since spaces matter in `rerun-separator`. Undefined if the runner did not pass it at all. */
export const readInput = (name: string): string | undefined =>
  process.env[`INPUT_${name.toUpperCase()}`] === undefined ? undefined : core.getInput(name, { trimWhitespace: false })

export const echo = (text: string): void => void process.stdout.write(withoutCommands(text))

export const fail = (message: string): void => core.error(withoutCommands(message), { title: 'Gate' })

const warningsOf = ({ problems }: Judgement) => problems.filter(({ blocks }) => !blocks).slice(0, MOST_WARNINGS)

/** The annotations that fit beside Gate's own warnings and its closing error. */
export const commandAnnotations = (judgement: Judgement): Annotations =>
  annotationsOf(judgement, 2 * COMMANDS_A_LEVEL, {
    failure: COMMANDS_A_LEVEL - 1,
    warning: COMMANDS_A_LEVEL - warningsOf(judgement).length,
  })

export function issueCommands(judgement: Judgement, annotations: Annotations['shown'], failsStep: boolean): void {
  for (const problem of warningsOf(judgement))
    core.warning(withoutCommands(clip(problem.message, 4000)), { title: `Gate: ${problemTitle(problem)}` })
  for (const { level, path, line, title, message } of annotations) {
    const properties = { title: withoutCommands(title), file: path, startLine: line }
    const annotate = level === 'failure' ? core.error : core.warning
    annotate(withoutCommands(message), properties)
  }
  if (failsStep) fail(`${titleOf(judgement)}.`)
}

export const leftOutRemarks = ({ leftOut }: Annotations): string[] =>
  leftOut > 0
    ? [
        `${number(leftOut)} more ${leftOut === 1 ? 'has' : 'have'} no annotation: left out to stay within GitHub's limit.`,
      ]
    : []

/** A test command may have written to the same summary. */
export function writeSummary(blocks: Block[]): void {
  const path = process.env.GITHUB_STEP_SUMMARY
  const used = path ? statSync(path, { throwIfNoEntry: false })?.size : undefined
  if (path) appendFileSync(path, (used ? '\n\n' : '') + toMarkdown(blocks, SUMMARY_BYTES - (used ?? 0) - 2))
}

export function setOutputs(published: Published): void {
  for (const [name, [, value]] of Object.entries(OUTPUTS)) core.setOutput(name, value(published))
}
