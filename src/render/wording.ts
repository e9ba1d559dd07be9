import { failuresIn, type Outcome } from '../model/attempts.ts'
import type { Place, Problem, ProblemKind } from '../model/problem.ts'
import { countsOf, decided, type JobResult, type JudgedTest, verdictOf } from '../model/result.ts'
import { fullName, type TestName } from '../model/test.ts'
import { clip, count, number, someOf } from '../model/words.ts'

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
  'vanished-tests': 'Tests missing from the report',
  'not-run': 'Tests did not run',
  silenced: 'Tests silenced',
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

const counted = (parts: [value: number, word: string][]): string[] =>
  parts.filter(([value]) => value > 0).map(([value, word]) => `${number(value)} ${word}`)

export const isInherited = ({ precedent }: JudgedTest): boolean => precedent?.kind === 'blocked-alike'

function failedTitle(failed: JudgedTest[]): string {
  const inherited = failed.filter(isInherited).length
  const share = inherited === failed.length ? 'as' : `${number(inherited)} as`
  return `${count(failed.length, 'test')} failed${inherited > 0 ? ` (${share} on the default branch)` : ''}`
}

/** Such as `3 tests failed, 1 quarantined`. */
export function titleOf(results: readonly JobResult[]): string {
  const counts = countsOf(results)
  const failed = results.flatMap((result) => decided(result, 'blocks'))
  const problem = results.flatMap(({ problems }) => problems).find(({ blocks, kind }) => blocks && kind !== 'silenced')
  const silenced = [...new Set(results.flatMap((result) => result.silenced).map(({ name }) => clip(name, 60)))]
  const lead = [problem && problemTitle(problem), failed.length > 0 && failedTitle(failed)].filter(Boolean)
  if (verdictOf(results) === 'pass')
    lead.push(counts.passed > 0 ? `${count(counts.passed, 'test')} passed` : 'No test blocks')
  return [
    ...lead,
    ...counted([
      [counts.quarantined, 'quarantined'],
      [counts.recovered, 'recovered'],
      [counts.notRun, 'not run'],
    ]),
    ...(silenced.length > 0 ? [`${number(silenced.length)} silenced: ${someOf(silenced, 3)}`] : []),
  ].join(', ')
}

export function tallyOf(results: readonly JobResult[]): string {
  const { passed, failed, crashed, recovered, skipped, cached, total } = countsOf(results)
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

/** A failure's own words and its frames in the repository. Never captured output. */
export function failureText({ outcome, attempts }: JudgedTest): string {
  const texts = failuresIn(attempts)
    .slice(0, 5)
    .map(({ message, frames }) => {
      const places = [...new Set(frames.map(placeLabel))].slice(0, 5)
      return [message, ...places.map((place) => `    at ${place}`)].filter(Boolean).join('\n')
    })
  const silent = outcome === 'crashed' ? 'The process ended while this test was running.' : 'It failed with no message.'
  return clip([...new Set(texts)].filter(Boolean).join('\n'), 4000) || silent
}

/** Every distinct cause comes once before any comes again, so that a cut list still shows them all. */
export function causesFirst<T extends { cause: string }>(failures: readonly T[], most: number): T[] {
  if (failures.length <= most) return [...failures]
  const seen = new Map<string, number>()
  const ranked = failures.map((failure) => {
    const { cause } = failure
    const rank = seen.get(cause) ?? 0
    seen.set(cause, rank + 1)
    return { failure, rank }
  })
  return ranked.sort((a, b) => a.rank - b.rank).map(({ failure }) => failure)
}
