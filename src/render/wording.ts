import type { JudgedTest, Judgement } from '../model/judgement.ts'
import type { Place, Problem, ProblemKind } from '../model/problem.ts'
import { fullName, type Outcome, type TestName } from '../model/test.ts'
import { clip, count, number, shortCommit } from '../model/words.ts'

const PROBLEM_TITLES: Record<ProblemKind, string> = {
  'missing-report': 'No test report',
  'empty-report': 'Empty test report',
  'malformed-report': 'Unreadable test report',
  'stale-report': 'Stale test report',
  'no-tests': 'No tests',
  'all-skipped': 'Every test was skipped',
  limit: 'Report over a limit',
  'build-failure': 'Build failed',
  'package-failure': 'Package failed outside its tests',
  'suite-failure': 'Suite failed outside its tests',
  'incomplete-run': 'Tests stopped early',
  'exit-status': 'Test step did not succeed',
  'lost-suite': 'Suite missing from the report',
  'not-run': 'Tests did not run',
  'flaky-on-arrival': 'Flaky on arrival',
  rerun: 'Rerun reported nothing',
  'quarantine-file': 'Unreadable quarantine list',
  history: 'History',
  output: 'File not written',
}

const MARKS: Record<Outcome, string> = {
  passed: '✓',
  failed: '✗',
  crashed: '✗',
  recovered: '↻',
  skipped: '·',
  'not-run': '·',
}

export const problemTitle = ({ kind }: Problem): string => PROBLEM_TITLES[kind]
export const marks = (results: readonly Outcome[]): string => results.map((outcome) => MARKS[outcome]).join('')
export const testLabel = (test: TestName): string => clip(fullName(test), 200) || '(unnamed test)'
export const placeLabel = ({ file, line }: Place): string => file.replace(/\p{Cc}/gu, '?') + (line ? `:${line}` : '')

export const withKind = ({ judged }: Judgement, ...kinds: JudgedTest['decision']['kind'][]): JudgedTest[] =>
  judged.filter(({ decision }) => kinds.includes(decision.kind))

const counted = (parts: [value: number, word: string][]): string[] =>
  parts.filter(([value]) => value > 0).map(([value, word]) => `${number(value)} ${word}`)

/** Such as `3 tests failed, 1 quarantined`. */
export function titleOf(judgement: Judgement): string {
  const { counts, problems, verdict } = judgement
  const failed = withKind(judgement, 'blocks').length
  const problem = problems.find(({ blocks }) => blocks)
  const lead = [problem && problemTitle(problem), failed > 0 && `${count(failed, 'test')} failed`].filter(Boolean)
  if (verdict === 'pass') lead.push(counts.passed > 0 ? `${count(counts.passed, 'test')} passed` : 'No test blocks')
  return [
    ...lead,
    ...counted([
      [counts.quarantined, 'quarantined'],
      [counts.recovered, 'recovered'],
      [counts.notRun, 'not run'],
    ]),
  ].join(', ')
}

export function tallyOf({ counts }: Judgement): string {
  const { passed, failed, crashed, recovered, skipped, cached, total } = counts
  const parts = counted([
    [passed, 'passed'],
    [failed, 'failed'],
    [crashed, 'crashed'],
    [recovered, 'recovered'],
    [skipped, 'skipped'],
  ])
  return total === 0
    ? 'No test results.'
    : `${count(total, 'test')}: ${parts.join(', ')}${cached > 0 ? ` (${number(cached)} cached)` : ''}.`
}

/** Answers "was it my change?". */
export function changeOf({ change, failingSince }: JudgedTest): string {
  if (change === 'new-failure') return "New failure: the default branch's latest run did not fail it."
  if (change === 'still-failing')
    return `Still failing: the default branch fails it too, since ${shortCommit(failingSince ?? '')}.`
  return change === 'added' ? 'New test.' : ''
}

/** A failure's own words and its frames in the repository. Never captured output. */
export function failureText({ test, failures }: JudgedTest): string {
  const texts = failures.slice(0, 5).map(({ message, frames }) => {
    const places = [...new Set(frames.map(placeLabel))].slice(0, 5)
    return [message, ...places.map((place) => `    at ${place}`)].filter(Boolean).join('\n')
  })
  const silent =
    test.outcome === 'crashed' ? 'The process ended while this test was running.' : 'It failed with no message.'
  return clip([...new Set(texts)].filter(Boolean).join('\n'), 4000) || silent
}

/** Every distinct cause comes once before any comes again, so that a cut list still shows them all. */
export function causesFirst(failures: readonly JudgedTest[], most: number): JudgedTest[] {
  if (failures.length <= most) return [...failures]
  const seen = new Map<string, number>()
  const ranked = failures.map((failure) => {
    const { cause } = failure.words()
    const rank = seen.get(cause) ?? 0
    seen.set(cause, rank + 1)
    return { failure, rank }
  })
  return ranked.sort((a, b) => a.rank - b.rank).map(({ failure }) => failure)
}
