import { secondsToMs } from '../durations.ts'
import { groupsByName } from '../groups.ts'
import type { Case, Intake } from '../intake.ts'
import { asObject, asText, type JsonDialect, type JsonObject } from '../json.ts'

export const RSPEC_OPENING = /\{\s*"version"\s*:\s*"\d[\w.-]*"\s*,\s*"(?:messages|seed|examples)"\s*:/
const LOAD_ERROR = /^(?:An error occurred while loading (.+)\.|While loading (.+) an? `.*)$/m
const HOOK_ERROR = /^An error occurred in /m

/** As rspec_junit_formatter names a file's class, so that a history and a quarantine list fit both formats. */
const suiteOf = (file: string): string =>
  file
    .replace(/\.\w+$/, '')
    .replace(/[\\/]/g, '.')
    .replace(/^\.+/, '')

/** RSpec's `json` formatter. Errors outside examples are counted in the summary, and told only among its messages. */
export function rspecDialect(intake: Intake): JsonDialect {
  const groupNamed = groupsByName(intake)
  const hookErrors = intake.trace()
  const loadErrors: { file: string; trace: string }[] = []
  const seen = { examples: 0, failures: 0, hookErrors: 0 }
  let summary: JsonObject = {}

  const caseIn = (file: string, name: string, seconds?: unknown): Case => {
    const suite = suiteOf(file)
    return { group: groupNamed(suite, file || undefined), suite, name, durationMs: secondsToMs(asText(seconds)) }
  }

  const onFailure = (found: Case, { exception, file_path, line_number }: JsonObject) => {
    seen.failures++
    const { class: type, message, backtrace } = asObject(exception)
    const words = [asText(type), asText(message).trim()].filter(Boolean).join(': ')
    // Aggregated failures have their frames in the message, and no backtrace.
    const trace = intake.trace().add(`${words}\n`).add(asText(backtrace)).text()
    const line = Number.parseInt(asText(line_number), 10) || undefined
    const failure = { failures: [intake.failure(words, trace)], errored: !words.startsWith('RSpec::') }
    intake.add(intake.failing(found, { ...failure, file: asText(file_path) || undefined, line }))
  }

  const onExample = (value: unknown) => {
    const example = asObject(value)
    if (!('full_description' in example)) return
    seen.examples++
    // A shared example's `file_path` is where it is written. Its id has the file that runs it.
    const file = asText(example.id).replace(/\[[\d:]*\]$/, '') || asText(example.file_path)
    const found = caseIn(file, asText(example.full_description), example.run_time)
    const status = asText(example.status).trim().toLowerCase()
    if (status === 'failed') return onFailure(found, example)
    if (status === 'passed') return intake.add(intake.quiet(found, 'passed'))
    if (status === 'pending') return intake.add(intake.quiet(found, 'skipped'))
    intake.add(intake.quiet(found, 'not-run'))
    const cause = status ? `has the unknown status "${status}"` : 'has no result: RSpec stopped there, as on `exit`'
    intake.problem('incomplete-run', `"${found.name}" in ${intake.report.label} ${cause}.`)
  }

  const onMessage = (value: unknown) => {
    const text = intake.trace().add(asText(value)).text()
    const [, failed, exited] = LOAD_ERROR.exec(text) ?? []
    const file = failed ?? exited
    if (file) loadErrors.push({ file, trace: text })
    else if (HOOK_ERROR.test(text)) {
      seen.hookErrors++
      hookErrors.add(text)
    }
  }

  const checkSummary = () => {
    const { label } = intake.report
    const declared = (key: string) => Number(asText(summary[key]))
    if (seen.hookErrors > 0 || declared('errors_outside_of_examples_count') > loadErrors.length)
      intake.problem('suite-failure', `${label} has an error outside of examples.`, hookErrors.text())
    if (declared('failure_count') > seen.failures)
      intake.problem('suite-failure', `${label} declares more failures than its examples show.`)
    if (!('example_count' in summary))
      intake.problem('incomplete-run', `${label} has no summary: RSpec did not finish.`)
    else if (declared('example_count') > seen.examples)
      intake.problem('incomplete-run', `${label} declares more examples than it lists.`)
  }

  return {
    handlers: {
      '$.examples.*': onExample,
      '$.messages.*': onMessage,
      '$.summary': (value) => (summary = asObject(value)),
    },
    end() {
      if (seen.examples + loadErrors.length === 0 && !('example_count' in summary)) return false
      for (const { file, trace } of loadErrors) {
        const failures = [intake.failure(trace.replace(/^# .*\n?/gm, ''), trace)]
        intake.add(
          intake.failing(caseIn(file, `loading ${file}`), { failures, errored: true, role: 'load-error', file }),
        )
      }
      checkSummary()
      return true
    },
  }
}
