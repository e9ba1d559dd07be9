import type { Test } from '../../model/test.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { ownMessage, withoutRuntimeFrames } from '../failure-text.ts'
import type { Case, Intake } from '../intake.ts'
import type { Attributes } from '../xml.ts'

export type Part = 'message' | 'trace' | 'stdout' | 'stderr'
export type DotnetOutcome = 'passed' | 'skipped' | 'failed' | 'errored'

/** The texts of one result. TRX, NUnit and xUnit.net keep the same four, in child elements of different names. */
export class DotnetTexts {
  readonly #intake: Intake
  readonly #parts: Partial<Record<Part, Excerpt>> = {}
  /** The exception's type, where the format gives it apart. */
  type = ''

  constructor(intake: Intake) {
    this.#intake = intake
  }

  sink(part: Part | undefined): Excerpt | undefined {
    if (!part) return undefined
    const isOutput = part === 'stdout' || part === 'stderr'
    this.#parts[part] ??= isOutput ? this.#intake.output() : this.#intake.trace()
    return this.#parts[part]
  }

  text(part: Part): string {
    return this.#parts[part]?.text(withoutRuntimeFrames) ?? ''
  }

  toTest(found: Case, outcome: DotnetOutcome, file?: string, line?: string): Test {
    if (outcome === 'passed' || outcome === 'skipped') return this.#intake.quiet(found, outcome)
    const trace = this.text('trace')
    return this.#intake.failing(found, {
      failures: [this.#intake.failure(ownMessage(this.text('message'), trace, this.type), trace)],
      errored: outcome === 'errored',
      stdout: this.text('stdout'),
      stderr: this.text('stderr'),
      file,
      line: Number(line) || undefined,
    })
  }

  /** For a failure outside any test. */
  asOutput(): string {
    return `${this.text('message')}\n${this.text('trace')}`
  }
}

/** `Shop.CartTests.Adds(1.5)` within `Shop.CartTests` is `Adds(1.5)`. A display name stays whole. */
export const withoutClass = (name: string, className: string): string =>
  className && name.startsWith(`${className}.`) ? name.slice(className.length + 1) : name

/** The class in a fully qualified test name, whose arguments may hold dots too. */
export function classOf(qualifiedName: string): string {
  const head = qualifiedName.split('(', 1)[0] ?? ''
  return head.slice(0, Math.max(0, head.lastIndexOf('.')))
}

/** The total of some counters, any of which may be missing. */
export const sumOf = (attributes: Attributes, names: string[]): number =>
  names.reduce((sum, name) => sum + (Number(attributes[name]) || 0), 0)
