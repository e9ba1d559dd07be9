import type { Group, Test } from '../../model/test.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { milliseconds, secondsToMs } from '../durations.ts'
import { ownMessage } from '../failure-text.ts'
import type { Intake } from '../intake.ts'
import { readDiagnostics } from './tap-diagnostics.ts'

const DIRECTIVE = /(?:^|\s)#\s*(?:(skip\S*|todo\b)|time=(\S+))/i
const DURATION = /^duration_ms: ([\d.e+-]+)/
/** Totals that producers print after the last test. They are no part of its failure. */
const TOTALS = /^# (?:(?:tests|suites|pass|fail|skip(?:ped)?|todo|cancelled|duration_ms) +[\d.]+$|Looks like you )/

/** One `ok` or `not ok` line, with the lines that describe it. */
export class TapPoint {
  /** It ends in `{`, as the summary of a buffered subtest does, and as a name may. */
  readonly mayOpenSubtest: boolean
  opensSubtest = false
  /** node:test says that its own code failed, whatever its subtests did. */
  failedItself = false
  hasPlainText = false
  readonly #intake: Intake
  readonly #name: string
  readonly #outcome: 'passed' | 'skipped' | 'failed'
  readonly #indent: number
  #durationMs: number | undefined
  #yamlState: 'may-open' | 'open' | 'closed' = 'may-open'
  #yamlIndent = 0
  #yaml: Excerpt | undefined
  #text: Excerpt | undefined

  constructor(intake: Intake, isOk: boolean, description: string, indent: number) {
    const trimmed = description.trimEnd()
    this.mayOpenSubtest = trimmed === '{' || trimmed.endsWith(' {')
    const directive = DIRECTIVE.exec(trimmed)
    const name = directive ? trimmed.slice(0, directive.index) : trimmed
    this.#intake = intake
    this.#indent = indent
    this.#name = name.includes('\\') ? name.replace(/\\([\\#])/g, '$1') : name
    this.#outcome = directive?.[1] ? 'skipped' : isOk ? 'passed' : 'failed'
    this.#durationMs = secondsToMs(directive?.[2])
  }

  /** Whether the line belongs to this point's YAML block. Only a failure's block is kept and parsed. */
  takesYaml(line: string, text: string, indent: number): boolean {
    if (this.#yamlState === 'may-open' && indent > this.#indent && text.trimEnd() === '---') {
      this.#yamlState = 'open'
      this.#yamlIndent = indent
      if (this.#outcome === 'failed') this.#yaml = this.#intake.trace()
      return true
    }
    if (this.#yamlState !== 'open') return false
    const isOutside = text !== '' && indent < this.#yamlIndent
    if (isOutside || (indent === this.#yamlIndent && text.trimEnd() === '...')) {
      this.#yamlState = 'closed'
      return !isOutside
    }
    if (this.#durationMs === undefined) this.#durationMs = milliseconds(Number(DURATION.exec(text)?.[1]))
    this.#yaml?.add(`${line.slice(this.#yamlIndent)}\n`)
    return true
  }

  /** A comment or plain text after the point. With a YAML block, such lines are the next test's prints. */
  describe(text: string): void {
    if (this.#outcome !== 'failed' || this.#yaml || TOTALS.test(text)) return
    this.hasPlainText ||= text !== '' && !text.startsWith('#')
    this.#text ??= this.#intake.trace()
    this.#text.add(`${text.replace(/^#\s?/, '')}\n`)
  }

  toTest(group: Group): Test {
    const intake = this.#intake
    const name = this.opensSubtest ? this.#name.replace(/\{$/, '') : this.#name
    const found = { group, suite: '', name, durationMs: this.#durationMs }
    if (this.#outcome !== 'failed') return intake.quiet(found, this.#outcome)
    if (this.#yaml) {
      const { message, trace, failedItself = false, ...declaration } = readDiagnostics(this.#yaml.text(), name)
      this.failedItself = failedItself
      // YAML's quoting and folding can hide a secret from the first redaction.
      const failures = [intake.failure(message, intake.trace().add(trace).text())]
      return intake.failing(found, { ...declaration, failures })
    }
    const text = this.#text?.text() ?? ''
    // Perl and Bats give the place first and the reason after it.
    const reason = text.replace(/^ *(?:at .* line \d+\.|\(?(?:in test|from function) .* line \d+[,)])\n/gm, '')
    return intake.failing(found, { failures: [intake.failure(ownMessage('', reason), text)] })
  }
}
