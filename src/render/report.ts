import type { Change, JudgedTest, Judgement } from '../model/judgement.ts'
import { count, number } from '../model/words.ts'
import { adviceBlocks } from './advice.ts'
import { type Block, list, paragraph, section } from './document.ts'
import type { Findings } from './findings.ts'
import { type Audience, MOST_DETAILED, MOST_LISTED, Page } from './page.ts'
import { quarantineEntries } from './quarantine-entries.ts'
import { causesFirst, tallyOf, titleOf, withKind } from './wording.ts'

export interface View {
  audience: Audience
  /** Sentences for the end, such as how to get a history. */
  remarks: string[]
}

/** What people read about a run: the verdict and why, then the details in order of urgency. */
export function reportOf(findings: Findings, view: View): Block[] {
  const { judgement } = findings
  const page = new Page(findings, view.audience)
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
