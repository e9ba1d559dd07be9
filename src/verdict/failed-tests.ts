import { UNKNOWN } from '../history/test-table.ts'
import { failuresIn } from '../model/attempts.ts'
import type { Finding } from '../model/decision.ts'
import type { JudgedTest } from '../model/result.ts'
import type { Diagnosis, Sources } from '../model/sources.ts'
import { parentsAmong } from '../model/subtests.ts'
import { hasFailed, isTried, type Test, type TriedTest } from '../model/test.ts'
import { headlineOf, meaningfulLines } from '../signature/lines.ts'
import { masked } from '../signature/masks.ts'
import type { Signature } from '../signature/matching.ts'
import { signaturesOf } from '../signature/signatures.ts'

const MOST_FILES = 20

/** A test that failed, crashed or recovered, before any decision. */
export interface FailedTest extends Omit<JudgedTest, 'decision' | 'precedent' | 'recent'> {
  /** Its id in the history. */
  id: number
  /** It failed only through its subtests. */
  isParent: boolean
  finding: Finding | undefined
  /** Its own file, and those in its failures' frames. */
  files: string[]
  /** Made on first use: most failures of a very red run never need them. */
  signatures(): Signature[]
}

/** Thousands of failures tend to share a few first lines. */
function causeFinder(): (headline: string) => string {
  const causes = new Map<string, string>()
  return (headline) => {
    const cause = causes.get(headline) ?? masked(headline)
    causes.set(headline, cause)
    return cause
  }
}

export function failedTestsIn(
  tests: readonly Test[],
  ids: Int32Array,
  diagnoses: ReadonlyMap<Test, Diagnosis>,
  sources: Sources,
): FailedTest[] {
  const causeOf = causeFinder()
  const failed: FailedTest[] = []
  // A subtest that had passed fails its parent too, if a rerun sweeps it along and it fails there.
  const swept: TriedTest[] = []
  tests.forEach((test, row) => {
    if (test.outcome === 'passed' && isTried(test)) swept.push(test)
    if (!hasFailed(test)) return
    const { suite, name, outcome, role, finding, reproduce, namesakePassed = false } = test
    const { place, file, attempts } = diagnoses.get(test) as Diagnosis
    const failures = failuresIn(attempts)
    const files = new Set(file ? [file] : [])
    for (const { frames } of failures) for (const frame of frames) files.add(frame.file)
    const headline = headlineOf(meaningfulLines(failures[0]?.message ?? '', name))
    let signatures: Signature[] | undefined
    failed.push({
      suite,
      name,
      row,
      outcome,
      role,
      attempts,
      place,
      namesakePassed,
      finding,
      reproduce,
      headline,
      cause: causeOf(headline),
      id: ids[row] ?? UNKNOWN,
      isParent: false,
      files: [...files].slice(0, MOST_FILES),
      signatures: () => (signatures ??= signaturesOf({ name, outcome, role, attempts, place }, sources)),
    })
  })
  const parents = parentsAmong<FailedTest | TriedTest>([...failed, ...swept])
  for (const test of failed) test.isParent = parents.has(test)
  return failed
}
