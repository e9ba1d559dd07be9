import type { JudgedTest } from '../model/judgement.ts'
import type { Place, Problem } from '../model/problem.ts'
import type { TestName } from '../model/test.ts'
import { clip, count } from '../model/words.ts'
import { maskRandomStrings } from '../redact/random-strings.ts'
import { type Block, type Inline, list } from './document.ts'
import type { Findings } from './findings.ts'
import { changeOf, failureText, marks, placeLabel, problemTitle, testLabel } from './wording.ts'

/** A check leaves the runner, so it gets no captured output. The log gets no advice, to stay short. */
export type Audience = 'log' | 'summary' | 'check'

export const MOST_DETAILED = 20
export const MOST_LISTED = 50
const OUTPUT_LINES_IN_LOG = 20

/** Shows one test or problem, with as much of its text as the audience may see. */
export class Page {
  readonly #findings: Findings
  readonly #audience: Audience

  constructor(findings: Findings, audience: Audience) {
    this.#findings = findings
    this.#audience = audience
  }

  safe(text: string): string {
    const short = clip(text, 4000)
    return this.#audience === 'check' ? maskRandomStrings(short) : short
  }

  problems(problems: Problem[]): Block[] {
    const detailed = problems.slice(0, MOST_DETAILED).flatMap((problem): Block[] => [
      {
        kind: 'paragraph',
        lines: [[{ strong: problemTitle(problem) }, ...this.#at(problem.place)], [this.safe(problem.message)]],
      },
      ...(problem.output && this.#audience !== 'check'
        ? [{ kind: 'code', text: clip(problem.output, 4000) } as const]
        : []),
    ])
    return [...detailed, list(problems.slice(MOST_DETAILED), MOST_LISTED, ({ message }) => [this.safe(message)])]
  }

  label(test: TestName): Inline {
    return { code: this.safe(testLabel(test)) }
  }

  name({ test, place }: JudgedTest): Inline[] {
    return [this.label(test), ...(test.outcome === 'crashed' ? [' crashed'] : []), ...this.#at(place)]
  }

  brief(failure: JudgedTest): Inline[] {
    const { headline } = failure.words()
    const said: Inline[] = headline ? [' ', { code: clip(this.safe(headline), 200) }] : []
    return [...this.name(failure), `: ${this.safe(failure.decision.reason)}`, ...said]
  }

  failure(failure: JudgedTest): Block[] {
    const recent = failure.recent()
    const lines = [
      this.name(failure),
      [[changeOf(failure), this.safe(failure.decision.reason)].filter(Boolean).join(' ')],
    ]
    if (recent.length > 0) lines.push([`Last ${count(recent.length, 'recorded result')}: `, { code: marks(recent) }])
    return [
      { kind: 'paragraph', lines },
      { kind: 'code', text: this.safe(failureText(failure)) },
      ...this.#output(failure),
    ]
  }

  #output({ test: { detail, group }, failures }: JudgedTest): Block[] {
    if (this.#audience === 'check') return []
    // A Go test's output holds its errors too, and often nothing else.
    const isRepeat =
      group.isGoPackage &&
      detail.stdout.split('\n').every((line) => !line || line.startsWith('    ')) &&
      failures.length === detail.failures.length
    const trace = this.#audience === 'summary' && !group.isGoPackage ? (detail.failures[0]?.trace ?? '') : ''
    const parts = { Trace: clip(trace, 4000), Output: isRepeat ? '' : detail.stdout, 'Error output': detail.stderr }
    return Object.entries(parts).flatMap(([title, whole]): Block[] => {
      const lines = whole.replace(/^\n+/, '').trimEnd().split('\n')
      const text = (this.#audience === 'log' ? lines.slice(-OUTPUT_LINES_IN_LOG) : lines).join('\n')
      return text ? [{ kind: 'fold', title, blocks: [{ kind: 'code', text }] }] : []
    })
  }

  #at(place: Place | undefined): Inline[] {
    if (!place) return []
    const { repositoryUrl, commit } = this.#findings.origin
    const path = place.file.split('/').map(encodeURIComponent).join('/')
    const link = `${repositoryUrl}/blob/${commit}/${path}${place.line ? `#L${place.line}` : ''}`
    return [' at ', repositoryUrl && commit ? { link, text: placeLabel(place) } : placeLabel(place)]
  }
}
