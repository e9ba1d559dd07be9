import type { Change, JudgedTest, Judgement } from '../model/judgement.ts'
import type { Place, Problem } from '../model/problem.ts'
import type { TestName } from '../model/test.ts'
import { DAY_MS, isoDay } from '../model/time.ts'
import { clip, count, number } from '../model/words.ts'
import { maskRandomStrings } from '../redact/random-strings.ts'
import { adviceBlocks } from './advice.ts'
import { type Block, type Inline, list, paragraph, section } from './document.ts'
import type { Findings } from './findings.ts'
import {
  causesFirst,
  changeOf,
  failureText,
  marks,
  placeLabel,
  problemTitle,
  tallyOf,
  testLabel,
  titleOf,
  withKind,
} from './wording.ts'

export interface View {
  /** A check leaves the runner, so it gets no captured output. The log gets no advice, to stay short. */
  audience: 'log' | 'summary' | 'check'
  /** Sentences for the end, such as how to get a history. */
  remarks: string[]
}

const MOST_DETAILED = 20
const MOST_LISTED = 50
const OUTPUT_LINES_IN_LOG = 20
const SUGGESTED_QUARANTINE_DAYS = 14

/** What people read about a run: the verdict and why, then the details in order of urgency. */
export function reportOf(findings: Findings, view: View): Block[] {
  const { judgement } = findings
  const page = new Page(findings, view)
  const blocking = causesFirst(withKind(judgement, 'blocks'), MOST_DETAILED)
  const [problems, warnings] = [true, false].map((blocks) =>
    judgement.problems.filter((problem) => problem.blocks === blocks),
  )
  return [
    { kind: 'heading', level: 2, text: titleOf(judgement), tone: judgement.verdict === 'pass' ? 'good' : 'bad' },
    paragraph([tallyOf(judgement), blameOf(blocking)].filter(Boolean).join(' ')),
    ...section('Problems', page.problems(problems ?? [])),
    ...section('Blocking', [
      ...blocking.slice(0, MOST_DETAILED).flatMap((failure) => page.failure(failure)),
      list(blocking.slice(MOST_DETAILED), MOST_LISTED, (failure) => page.name(failure)),
      ...(view.audience === 'summary' ? quarantineEntries(blocking, findings) : []),
    ]),
    ...section('Forgiven', [
      list(withKind(judgement, 'listed', 'flake'), MOST_LISTED, (failure) => page.brief(failure)),
    ]),
    ...section('Recovered', [
      list(
        withKind(judgement, 'recovered').filter(({ isParent }) => !isParent),
        MOST_LISTED,
        (failure) => page.brief(failure),
      ),
    ]),
    ...section('Not run', [list(judgement.notRun, MOST_LISTED, (test) => [page.label(test)])]),
    ...section('Warnings', [
      list(warnings?.filter(({ kind }) => kind !== 'not-run') ?? [], MOST_LISTED, ({ message }) => [
        page.safe(message),
      ]),
    ]),
    ...changeBlocks(judgement, view, page),
    ...(view.audience === 'summary' ? adviceBlocks(findings) : []),
    ...[...findings.notes.slice(0, 10), ...view.remarks].map((note) => paragraph(page.safe(note))),
  ]
}

function blameOf(blocking: JudgedTest[]): string {
  const old = blocking.filter(({ change }) => change === 'still-failing').length
  const fresh = blocking.filter(({ change }) => change === 'new-failure' || change === 'added').length
  const sentences = [
    fresh > 0 && `${count(fresh, 'blocking failure is', 'blocking failures are')} new.`,
    old > 0 && `${count(old, 'blocking test fails', 'blocking tests fail')} on the default branch too.`,
  ]
  return sentences.filter(Boolean).join(' ')
}

class Page {
  readonly #findings: Findings
  readonly #audience: View['audience']

  constructor(findings: Findings, { audience }: View) {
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

function quarantineEntries(blocking: JudgedTest[], { origin, quarantineSource }: Findings): Block[] {
  const end = isoDay(origin.time + SUGGESTED_QUARANTINE_DAYS * DAY_MS)
  const listable = blocking.filter(
    ({ test }) => test.detail.role !== 'load-error' && /[^*.]/.test(test.name) && test.name.length <= 1000,
  )
  // A JSON string is a valid YAML string, whatever it holds.
  const entries = listable.slice(0, MOST_LISTED).map(({ test }) => {
    const fields = [
      test.suite && `classname: ${JSON.stringify(test.suite)}`,
      `name: ${JSON.stringify(test.name)}`,
      `end_date: ${end}`,
    ]
    return `  - ${fields.filter(Boolean).join('\n    ')}`
  })
  if (entries.length === 0) return []
  const text = ['quarantine_tests:', ...new Set(entries)].join('\n')
  return [
    {
      kind: 'fold',
      title: `Not caused by your change? Entries for ${quarantineSource}`,
      blocks: [{ kind: 'code', language: 'yaml', text }],
    },
  ]
}

function changeBlocks({ changes, removed }: Judgement, { audience }: View, page: Page): Block[] {
  const having = (wanted: Change) => [...changes].filter(([, change]) => change === wanted).map(([test]) => test)
  const kinds = Object.entries({ fixed: having('fixed'), added: having('added'), removed }).filter(
    ([, tests]) => tests.length > 0,
  )
  if (kinds.length === 0) return []
  const title = `Since the default branch's latest run: ${kinds.map(([kind, tests]) => `${number(tests.length)} ${kind}`).join(', ')}`
  if (audience === 'log') return [paragraph(), paragraph(`${title}.`)]
  return [
    {
      kind: 'fold',
      title,
      blocks: kinds.map(([kind, tests]) => list(tests, MOST_DETAILED, (test) => [`${kind}: `, page.label(test)])),
    },
  ]
}
