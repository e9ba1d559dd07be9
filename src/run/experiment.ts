import type { Scope } from '../hooks/protocol.ts'
import type { Finding } from '../model/decision.ts'
import type { Problem } from '../model/problem.ts'
import type { Run } from '../model/run.ts'
import { attemptsOf, hasFailed, isFailed, type Test, type TriedTest, withAttempts } from '../model/test.ts'
import { foldAttempt, newTrial, sameTrial, type TrialOf } from '../reports/attempts.ts'
import { distinctProblems, goPackagesOf } from './joined.ts'
import { ask, hasRun, type Lab, type Observed, ownFailures } from './lab.ts'

/** A run's results, as further attempts change them. A test keeps its place. */
export class Experiment implements Observed {
  run: Run
  unfinished: readonly string[]
  readonly lab: Lab
  /** By key: the tests that had passed, and failed where a rerun swept them along. */
  readonly spoilers = new Map<string, Test>()
  /** The keys of the tests that are known to work without their company. */
  readonly passedAlone = new Set<string>()
  /** The keys of the Go tests whose output turned out to be only logging, so that they failed through their subtests. */
  readonly parents = new Set<string>()

  constructor({ run, unfinished }: Observed, lab: Lab) {
    this.run = run
    this.unfinished = unfinished
    this.lab = lab
  }

  /** The tests that still fail in their own right. */
  failures(): TriedTest[] {
    return ownFailures(this.run.tests).filter((test) => !this.parents.has(this.lab.keyOf(test)))
  }

  /** Gives the result of each test that ran, and changes none: a test by itself proves less than one in company. */
  async tryAlone(tests: readonly Test[]): Promise<Map<Test, Test>> {
    const seen = await ask(this.lab, { scope: 'alone', tests, without: [], unfinished: this.unfinished })
    this.add(seen.flatMap(({ run }) => run.problems).filter(({ kind }) => kind === 'rerun'))
    const results = this.#resultsOf(tests, seen)
    for (const [test, result] of results) if (!isFailed(result)) this.passedAlone.add(this.lab.keyOf(test))
    return results
  }

  /** Gives the result of each test that ran, and takes them in, with all else that the run shows. */
  async tryIn(
    scope: Exclude<Scope, 'alone'>,
    tests: readonly Test[],
    without: readonly Test[] = [],
  ): Promise<Map<Test, Test>> {
    const seen = await ask(this.lab, { scope, tests, without, unfinished: this.unfinished })
    let waiting = tests
    for (const one of seen) {
      this.#accept(one, scope, waiting)
      const answered = this.#resultsOf(waiting, [one])
      waiting = waiting.filter((test) => !answered.has(test))
    }
    return this.#resultsOf(tests, seen)
  }

  /** Adds attempts to the tests that these are results of. */
  fold(results: readonly Test[], trialOf: TrialOf = sameTrial): void {
    this.run = { ...this.run, tests: foldAttempt(this.run.tests, results, trialOf, this.lab.keyOf), wasRerun: true }
  }

  /** `failed`: an attempt that shows it, for a test that had none. */
  conclude(test: Test, finding: Finding, failed?: Test): void {
    const { keyOf } = this.lab
    if (failed) this.fold([failed], newTrial)
    const tests = this.run.tests.map((one) =>
      hasFailed(one) && keyOf(one) === keyOf(test) ? withAttempts({ ...one, finding }, attemptsOf(one)) : one,
    )
    this.run = { ...this.run, tests }
  }

  add(problems: readonly Problem[], notes: readonly string[] = []): void {
    const { run } = this
    this.run = { ...run, problems: distinctProblems([...run.problems, ...problems]), notes: [...run.notes, ...notes] }
  }

  #resultsOf(tests: readonly Test[], seen: readonly Observed[]): Map<Test, Test> {
    const results = Map.groupBy(
      seen.flatMap(({ run }) => run.tests.filter(hasRun)),
      this.lab.keyOf,
    )
    return new Map(
      tests.flatMap((test) => {
        const namesakes = results.get(this.lab.keyOf(test)) ?? []
        const result = namesakes.find(isFailed) ?? namesakes[0]
        return result ? [[test, result] as const] : []
      }),
    )
  }

  #accept({ run, unfinished }: Observed, scope: Scope, wanted: readonly Test[]): void {
    const { keyOf, familyOf, isDriven } = this.lab
    const known = Map.groupBy(this.run.tests, keyOf)
    const asked = new Set(wanted.map(keyOf))
    const failing = new Set(this.failures().map(keyOf))
    const families = new Set(wanted.map(familyOf).filter(Boolean))
    // Where the rest is still to run, a test that never ran waits for that, and for its own company.
    const admitsNew = scope === 'rest' || !isDriven || unfinished.length < this.unfinished.length

    const counts = (test: Test) => {
      const earlier = known.get(keyOf(test)) ?? []
      const isRelative = families.has(familyOf(test))
      if (asked.has(keyOf(test))) return true
      // Some runners report as skipped what their fail-fast cut off.
      if (!earlier.some(hasRun)) return admitsNew || isRelative
      return (
        test.group.isGoPackage &&
        isRelative &&
        !failing.has(keyOf(test)) &&
        (hasFailed(test) || earlier.some(hasFailed))
      )
    }
    for (const test of ownFailures(run.tests)) {
      if (known.get(keyOf(test))?.every((earlier) => hasRun(earlier) && !isFailed(earlier)))
        this.spoilers.set(keyOf(test), test)
    }
    const taken = run.tests.filter(counts)
    this.fold(taken)
    // A test that turns out to be skipped was not kept from running.
    const skipped = Map.groupBy(
      taken.filter(({ outcome }) => outcome === 'skipped'),
      keyOf,
    )
    const tests = this.run.tests.map((test) => (test.outcome === 'not-run' && skipped.get(keyOf(test))?.[0]) || test)
    this.run = { ...this.run, tests, goPackages: goPackagesOf([this.run, run]) }
    this.add(run.problems)
    this.unfinished = unfinished
  }
}
