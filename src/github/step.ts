import { appendFileSync, statSync } from 'node:fs'
import * as core from '@actions/core'
import type { Annotation } from '../model/check.ts'
import { withoutCommands, writeTo } from '../model/log.ts'

/** The runner drops a summary that is larger. */
const SUMMARY_BYTES = 1_048_576
const BETWEEN_SUMMARIES = '\n\n'

/** Untrimmed, since spaces matter in `rerun-separator`. Undefined if the runner did not pass it at all. */
export const readInput = (name: string): string | undefined =>
  process.env[`INPUT_${name.toUpperCase()}`] === undefined ? undefined : core.getInput(name, { trimWhitespace: false })

export const echo = (text: string): Promise<void> => writeTo(process.stdout, withoutCommands(text))

export const fail = (message: string): void => core.error(withoutCommands(message), { title: 'Gate' })

export const warn = (title: string, message: string): void => core.warning(withoutCommands(message), { title })

export function annotate({ level, path, line, title, message }: Annotation): void {
  const issue = level === 'failure' ? core.error : core.warning
  issue(withoutCommands(message), { title: withoutCommands(title), file: path, startLine: line })
}

export const setOutput = (name: string, value: string | number): void => core.setOutput(name, value)

/** A test command may have written to the same summary. */
const summaryUsed = (): number => statSync(process.env.GITHUB_STEP_SUMMARY ?? '', { throwIfNoEntry: false })?.size ?? 0

export const summaryRoom = (): number => SUMMARY_BYTES - summaryUsed() - BETWEEN_SUMMARIES.length

export function appendToSummary(markdown: string): void {
  const path = process.env.GITHUB_STEP_SUMMARY
  if (path) appendFileSync(path, (summaryUsed() > 0 ? BETWEEN_SUMMARIES : '') + markdown)
}
