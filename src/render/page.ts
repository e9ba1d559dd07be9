import { failedAttempts } from '../model/attempts.ts'
import type { Place, Problem } from '../model/problem.ts'
import type { JobResult, JudgedTest } from '../model/result.ts'
import type { TestName } from '../model/test.ts'
import { clip, count } from '../model/words.ts'
import { forPublishing } from '../redact/publishing.ts'
import { type Block, type Inline, list } from './document.ts'
import { explanationOf, reasonOf } from './reasons.ts'
import { failureText, marks, placeLabel, problemTitle, testLabel } from './wording.ts'

/** A check leaves the runner, so it gets no captured output. The log gets no advice, to stay short. */
export type Audience = 'log' | 'summary' | 'check'

export const MOST_DETAILED = 20
export const MOST_LISTED = 50
const OUTPUT_LINES_IN_LOG = 20

/** Shows one test or problem, with as much of its text as the audience may see. */
export class Page {
  readonly #result: JobResult
  readonly #audience: Audience

  constructor(result: JobResult, audience: Audience) {
    this.#result = result
    this.#audience = audience
  }

  safe(text: string): string {
    const short = clip(text, 4000)
    return this.#audience === 'check' ? forPublishing(short) : short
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

  name(test: JudgedTest): Inline[] {
    return [this.label(test), ...(test.outcome === 'crashed' ? [' crashed'] : []), ...this.#at(test.place)]
  }

  brief(failure: JudgedTest): Inline[] {
    const { headline } = failure
    const said: Inline[] = headline ? [' ', { code: clip(this.safe(headline), 200) }] : []
    return [...this.name(failure), `: ${this.safe(reasonOf(failure, this.#result))}`, ...said]
  }

  failure(failure: JudgedTest): Block[] {
    const { recent, reproduce } = failure
    const lines = [this.name(failure), [this.safe(explanationOf(failure, this.#result))]]
    if (recent.length > 0) lines.push([`Last ${count(recent.length, 'recorded result')}: `, { code: marks(recent) }])
    const command = this.#audience === 'check' ? reproduce?.published : reproduce?.command
    if (command) lines.push(['Reproduce: ', { code: this.safe(command) }])
    return [
      { kind: 'paragraph', lines },
      { kind: 'code', text: this.safe(failureText(failure)) },
      ...this.#output(failure),
    ]
  }

  #output({ role, attempts }: JudgedTest): Block[] {
    const [latest] = failedAttempts(attempts)
    if (this.#audience === 'check' || !latest) return []
    const { failures, stdout, stderr } = latest
    // A Go test's output holds its errors too, and often nothing else.
    const isRepeat =
      role === 'go-test' &&
      stdout.split('\n').every((line) => !line || line.startsWith('    ')) &&
      stdout.match(/^ +\S+\.go:\d+:/gm)?.length === failures.length
    const trace = this.#audience === 'summary' && role !== 'go-test' ? (failures[0]?.trace ?? '') : ''
    const parts = { Trace: clip(trace, 4000), Output: isRepeat ? '' : stdout, 'Error output': stderr }
    return Object.entries(parts).flatMap(([title, whole]): Block[] => {
      const lines = whole.replace(/^\n+/, '').trimEnd().split('\n')
      const text = (this.#audience === 'log' ? lines.slice(-OUTPUT_LINES_IN_LOG) : lines).join('\n')
      return text ? [{ kind: 'fold', title, blocks: [{ kind: 'code', text }] }] : []
    })
  }

  #at(place: Place | undefined): Inline[] {
    if (!place) return []
    const { repositoryUrl, commit } = this.#result.origin
    const path = place.file.split('/').map(encodeURIComponent).join('/')
    const link = `${repositoryUrl}/blob/${commit}/${path}${place.line ? `#L${place.line}` : ''}`
    return [' at ', repositoryUrl && commit ? { link, text: placeLabel(place) } : placeLabel(place)]
  }
}
