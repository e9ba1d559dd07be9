import { type Change, decided, type JobResult, verdictOf } from '../model/result.ts'
import { count, number } from '../model/words.ts'
import { forPublishing } from '../redact/publishing.ts'
import { adviceBlocks } from './advice.ts'
import { type Block, list, paragraph, section } from './document.ts'
import { type Audience, MOST_DETAILED, MOST_LISTED, Page } from './page.ts'
import { quarantineEntries } from './quarantine-entries.ts'
import { causesFirst, isInherited, tallyOf, titleOf } from './wording.ts'

export interface View {
  audience: Audience
  /** Sentences for the end, such as how to get a history. */
  remarks: string[]
}

/** These have a place of their own. */
const SHOWN_APART = ['not-run', 'silenced']

/** What people read about one job or several: the verdict and why, then each job's details. */
export function reportOf(results: readonly JobResult[], { audience, remarks }: View): Block[] {
  const safe = (text: string) => (audience === 'check' ? forPublishing(text) : text)
  const nameOf = (result: JobResult): Block[] =>
    results.length > 1 ? [{ kind: 'heading', level: 2, text: safe(`${result.job.name}: ${titleOf([result])}`) }] : []
  return [
    { kind: 'heading', level: 2, text: safe(titleOf(results)), tone: verdictOf(results) === 'pass' ? 'good' : 'bad' },
    paragraph([tallyOf(results), ...leadOf(results)].join(' ')),
    ...results.flatMap((result) => [...nameOf(result), ...detailsOf(result, audience)]),
    ...remarks.map((remark) => paragraph(safe(remark))),
  ]
}

/** Whose failures they are, and what the change takes away. */
function leadOf(results: readonly JobResult[]): string[] {
  const isNew = ({ precedent, row }: JobResult['judged'][0], { tests }: JobResult) =>
    precedent
      ? precedent.kind === 'not-failed' || precedent.kind === 'failed-otherwise'
      : tests[row]?.change === 'added'
  const fresh = results.flatMap((result) => decided(result, 'blocks').filter((test) => isNew(test, result))).length
  const old = results.flatMap((result) => decided(result, 'blocks')).filter(isInherited).length
  const removed = results.reduce((sum, { counts }) => sum + counts.removed, 0)
  return [
    fresh > 0 && `${count(fresh, 'blocking failure is', 'blocking failures are')} new.`,
    old > 0 && `${count(old, 'blocking test fails', 'blocking tests fail')} on the default branch too.`,
    removed > 0 && `${count(removed, 'test is', 'tests are')} removed.`,
  ].filter((sentence) => sentence !== false)
}

/** In order of urgency. */
function detailsOf(result: JobResult, audience: Audience): Block[] {
  const page = new Page(result, audience)
  const blocking = causesFirst(decided(result, 'blocks'), MOST_DETAILED)
  const { problems, advice } = result
  const warnings = problems.filter(({ blocks, kind }) => !blocks && !SHOWN_APART.includes(kind))
  const notRun = result.counts.notRun > 0 ? result.tests.filter(({ outcome }) => outcome === 'not-run') : []
  return [
    ...problems.filter(({ kind }) => kind === 'silenced').map(({ message }) => paragraph(page.safe(message))),
    ...section('Problems', page.problems(problems.filter(({ blocks, kind }) => blocks && kind !== 'silenced'))),
    ...section('Blocking', [
      ...blocking.slice(0, MOST_DETAILED).flatMap((failure) => page.failure(failure)),
      list(blocking.slice(MOST_DETAILED), MOST_LISTED, (failure) => page.name(failure)),
      ...(audience === 'summary' ? quarantineEntries(blocking, result) : []),
    ]),
    ...section('Forgiven', [list(decided(result, 'listed', 'flake'), MOST_LISTED, (failure) => page.brief(failure))]),
    ...section('Recovered', [list(decided(result, 'recovered'), MOST_LISTED, (failure) => page.brief(failure))]),
    ...section('Not run', [list(notRun, MOST_LISTED, (test) => [page.label(test)])]),
    ...section('Warnings', [list(warnings, MOST_LISTED, ({ message }) => [page.safe(message)])]),
    ...changeBlocks(result, audience, page),
    ...(advice && audience === 'summary' ? adviceBlocks(advice, result.quarantineSource) : []),
    ...result.notes.slice(0, 10).map((note) => paragraph(page.safe(note))),
  ]
}

function changeBlocks({ tests, removed }: JobResult, audience: Audience, page: Page): Block[] {
  const changed = tests.filter(({ change }) => change)
  const having = (wanted: Change) => changed.filter(({ change }) => change === wanted)
  const kinds = Object.entries({ fixed: having('fixed'), added: having('added'), removed }).filter(
    ([, some]) => some.length > 0,
  )
  if (kinds.length === 0) return []
  const title = `Since the default branch's latest run: ${kinds.map(([kind, some]) => `${number(some.length)} ${kind}`).join(', ')}`
  if (audience === 'log') return [paragraph(), paragraph(`${title}.`)]
  const blocks = kinds.map(([kind, some]) => list(some, MOST_DETAILED, (test) => [`${kind}: `, page.label(test)]))
  return [{ kind: 'fold', title, blocks }]
}
