import { isFailed, type Test, testKey } from '../model/test.ts'
import type { KeyOf } from '../reports/attempts.ts'
import { causeOf } from './settle.ts'

/** Comparing each failure with each is only worth it where some could still be forgiven. */
const MOST_COMPARED = 200

/** Reporters join titles in many ways, and keep their letters. */
const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '')
const overlap = (a: string, b: string): boolean => a !== '' && b !== '' && (a.includes(b) || b.includes(a))
const failedFirst = (tests: readonly Test[]): Test[] =>
  tests.toSorted((a, b) => Number(isFailed(b)) - Number(isFailed(a)))

const LOOSE_KEYS: KeyOf[] = [
  (test) => `${isFailed(test)} ${letters(test.suite + test.name)}`,
  (test) => `${isFailed(test)} ${letters(test.name)}`,
]

const LIKENESSES: ((a: Test, b: Test) => boolean)[] = [
  (a, b) => overlap(letters(a.name), letters(b.name)) && overlap(causeOf(a), causeOf(b)),
  (a, b) => overlap(letters(a.name), letters(b.name)),
  (a, b) => overlap(causeOf(a), causeOf(b)),
]

/** Finds, for the tests that hooks saw, their entries in the user's own report, which may name them in another way. */
export function twinsOf(driven: readonly Test[], reported: readonly Test[]): Map<Test, Test> {
  const twins = new Map<Test, Test>()
  if (driven.length === 0 || reported.length === 0) return twins
  const taken = new Set<Test>()
  const pair = (test: Test, twin: Test) => twins.set(test, twin) && taken.add(twin)
  const unpaired = () =>
    [driven.filter((test) => !twins.has(test)), reported.filter((test) => !taken.has(test))] as const

  // A report may hold as one test what several starts of a runner each ran.
  const exact = Map.groupBy(reported, testKey)
  for (const [key, tests] of Map.groupBy(driven, testKey)) {
    const entries = failedFirst(exact.get(key) ?? [])
    if (entries.length > 0)
      failedFirst(tests).forEach((test, place) => void pair(test, entries[place] ?? (entries[0] as Test)))
  }
  for (const keyOf of LOOSE_KEYS) {
    const [tests, entries] = unpaired()
    const alike = Map.groupBy(tests.length > 0 ? entries : [], keyOf)
    for (const [key, namesakes] of Map.groupBy(tests, keyOf)) {
      const found = alike.get(key) ?? []
      if (found.length === namesakes.length) namesakes.forEach((test, place) => void pair(test, found[place] as Test))
    }
  }
  for (const isLike of LIKENESSES) {
    const [tests = [], entries = []] = unpaired().map((some) => some.filter(isFailed))
    for (const test of Math.max(tests.length, entries.length) > MOST_COMPARED ? [] : tests) {
      const [twin, rival] = entries.filter((entry) => isLike(test, entry))
      if (twin && !rival && tests.every((other) => other === test || !isLike(other, twin))) pair(test, twin)
    }
  }
  return twins
}
