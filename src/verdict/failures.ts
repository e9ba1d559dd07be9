import { type History, recentResults } from '../history/history.ts'
import { UNKNOWN } from '../history/test-table.ts'
import type { Change, JudgedTest } from '../model/judgement.ts'
import type { Diagnosis, Run } from '../model/run.ts'
import { enclosingNames, type FailingTest, hasDetail, isFailed, type Test, testKey } from '../model/test.ts'
import { afterStormRule, decide, type Knowledge, type Suspect } from './decide.ts'
import { headlineOf, masked } from './signature.ts'

/** A decision on each test that failed, crashed or recovered. */
export function judgeFailures(
  { run, history, diagnoses }: { run: Run; history: History; diagnoses: Map<Test, Diagnosis> },
  ids: Int32Array,
  changes: Map<Test, Change>,
  known: Knowledge,
): JudgedTest[] {
  const suspects = suspectsIn(run.tests, ids, diagnoses)
  const decisions = afterStormRule(suspects.map((suspect) => decide(suspect, known)))
  // Thousands of failures tend to share a few messages.
  const wordsByMessage = new Map<string, ReturnType<JudgedTest['words']>>()
  const wordsOf = (message: string, name: string) => {
    let words = wordsByMessage.get(message)
    if (!words) {
      const headline = headlineOf(message, name)
      words = { headline, cause: masked(headline) }
      wordsByMessage.set(message, words)
    }
    return words
  }
  return suspects.map(({ test, id, diagnosis, isParent }, index) => {
    const change = changes.get(test)
    return {
      place: diagnosis.place,
      failures: diagnosis.failures,
      test,
      isParent,
      decision: decisions[index] as JudgedTest['decision'],
      change,
      failingSince: change === 'still-failing' ? known.evidence.failingStreak(id)[0]?.commit : undefined,
      words: () => wordsOf(diagnosis.failures[0]?.message ?? '', test.name),
      recent: () => (id === UNKNOWN ? [] : recentResults(history.runs, id)),
    }
  })
}

function suspectsIn(tests: readonly Test[], ids: Int32Array, diagnoses: Map<Test, Diagnosis>): Suspect[] {
  const suspects: Suspect[] = []
  tests.forEach((test, index) => {
    const diagnosis = hasDetail(test) && diagnoses.get(test)
    if (diagnosis) suspects.push({ test, id: ids[index] ?? UNKNOWN, diagnosis, isParent: false })
  })
  const silent = suspects.filter(
    ({ test, diagnosis }) =>
      test.detail.role === 'parent' || (test.group.isGoPackage && diagnosis.failures.length === 0),
  )
  if (silent.length === 0) return suspects

  // A parent is excused only while a subtest that ended the same way is judged in its place.
  const ending = (test: FailingTest, name: string) => `${isFailed(test)} ${testKey({ suite: test.suite, name })}`
  const explained = new Set(suspects.flatMap(({ test }) => enclosingNames(test.name).map((name) => ending(test, name))))
  for (const suspect of silent) suspect.isParent = explained.has(ending(suspect.test, suspect.test.name))
  return suspects
}
