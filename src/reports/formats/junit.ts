import { isFailedAttempt, PASS } from '../../model/attempts.ts'
import { attemptsOf, type Group, hasFailed, isFailed, type Test, testKey, withAttempts } from '../../model/test.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { afterAttempts, retryIfFailed, retryOfLatest } from '../attempts.ts'
import { groupsByName } from '../groups.ts'
import type { Intake } from '../intake.ts'
import type { Attributes, Dialect, TextSink } from '../xml.ts'
import { JunitCase } from './junit-case.ts'
import { returnPanicsToOwners } from './junit-go.ts'

interface Suite {
  name: string
  file: string | undefined
  /** The file of the inner suites that name none, from the latest "Root Suite" among them. */
  rootFile: string | undefined
  /** Its header's count of failures and errors. */
  declared: number
  showsFailures: boolean
  hasSuites: boolean
  /** An `<error>` or `<failure>` outside any test case. */
  ownError: Excerpt | undefined
  firstTest: number
  /** Where entries may be attempts: the place of each name in the run's tests. */
  places: Map<string, number> | undefined
  failed: Map<string, Test> | undefined
  /** The failed cases that say `flaky="true"`. */
  calledFlaky: Set<Test> | undefined
  /** The suite's own output, if it has a failure. */
  log: Excerpt | undefined
}

export class Junit implements Dialect {
  readonly #intake: Intake
  readonly #suites: Suite[] = []
  readonly #group: (name: string, file?: string) => Group
  #case: JunitCase | undefined
  #caseDepth = 0

  constructor(intake: Intake) {
    this.#intake = intake
    this.#group = groupsByName(intake)
  }

  open(tag: string, attributes: Attributes): TextSink | undefined {
    if (this.#case) {
      this.#caseDepth++
      return this.#case.open(tag, attributes)
    }
    if (tag === 'testcase') this.#case = new JunitCase(this.#intake, attributes)
    else if (tag === 'testsuite' || tag === 'testsuites') this.#openSuite(attributes)
    else if (tag === 'error' || tag === 'failure') {
      const suite = this.#suites.at(-1)
      if (suite) suite.ownError ??= this.#intake.trace()
      return suite?.ownError?.add(attributes.message ? `${attributes.message}\n` : '')
    } else if (tag === 'system-out' || tag === 'system-err') {
      const suite = this.#suites.at(-1)
      if (suite?.showsFailures || suite?.declared) return (suite.log ??= this.#intake.output())
    }
    return undefined
  }

  close(tag: string): void {
    const suite = this.#suites.at(-1)
    if (!suite) return
    if (this.#caseDepth > 0) this.#caseDepth--
    else if (this.#case) {
      this.#closeCase(this.#case, suite)
      this.#case = undefined
    } else if (tag === 'testsuite' || tag === 'testsuites') this.#closeSuite(suite)
  }

  /** node:test gives its totals in comments, and a test with subtests shows its own failure nowhere else. */
  comment(text: string): void {
    const [root] = this.#suites
    if (root && /^ (?:fail|cancelled) [1-9]\d* $/.test(text)) root.declared ||= 1
  }

  #openSuite({ name = '', file, failures, errors }: Attributes): void {
    const outer = this.#suites.at(-1)
    if (outer) outer.hasSuites = true
    // Cypress names the spec only on an empty suite, beside the real ones.
    if (outer && name === 'Root Suite') outer.rootFile = file
    this.#suites.push({
      name: name.trim(),
      file: file || outer?.rootFile || outer?.file,
      rootFile: undefined,
      declared: Math.max(0, Number(failures) || 0) + Math.max(0, Number(errors) || 0),
      showsFailures: false,
      hasSuites: false,
      ownError: undefined,
      firstTest: this.#intake.tests.length,
      places: name === 'pytest' || this.#intake.repeats === 'retries' ? new Map() : undefined,
      failed: undefined,
      calledFlaky: undefined,
      log: undefined,
    })
  }

  #closeSuite(suite: Suite): void {
    const { report } = this.#intake
    this.#suites.pop()
    if (suite.calledFlaky) this.#recover(suite, suite.calledFlaky)
    if (suite.showsFailures && !suite.hasSuites) returnPanicsToOwners(this.#intake.tests, suite.firstTest)
    if (suite.log) this.#giveLog(suite, suite.log)
    const subject = `${suite.name ? `The suite "${suite.name}"` : 'A suite'} in ${report.label}`
    if (suite.ownError) {
      this.#intake.problem('suite-failure', `${subject} failed outside any test.`, suite.ownError.text())
    } else if (suite.declared > 0 && !suite.showsFailures) {
      this.#intake.problem('suite-failure', `${subject} declares failures or errors, but none of its tests shows one.`)
    }
    const outer = this.#suites.at(-1)
    if (outer) outer.showsFailures ||= suite.showsFailures || suite.declared > 0 || suite.ownError !== undefined
  }

  /** Flank keeps the `<failure>` of a test that then passed, and leaves it out of the header. One that is counted stands. */
  #recover({ firstTest, declared }: Suite, calledFlaky: Set<Test>): void {
    const { tests } = this.#intake
    const own = tests.slice(firstTest)
    if (declared > own.filter((test) => isFailed(test) && !calledFlaky.has(test)).length) return
    own.forEach((test, at) => {
      if (calledFlaky.has(test)) tests[firstTest + at] = withAttempts(test, [...attemptsOf(test), PASS])
    })
  }

  /** Bazel's own report has one case for a whole target, with an exit code. What went wrong is in the suite's log. */
  #giveLog({ firstTest }: Suite, log: Excerpt): void {
    const { tests } = this.#intake
    const test = tests[firstTest]
    if (!test || !hasFailed(test) || tests.length > firstTest + 1) return
    const { stdout } = this.#intake.failedAttempt({ stdout: log.text() })
    const attempts = test.attempts.map((attempt) =>
      isFailedAttempt(attempt) && !attempt.stdout ? { ...attempt, stdout } : attempt,
    )
    tests[firstTest] = withAttempts(test, attempts)
  }

  #closeCase(found: JunitCase, suite: Suite): void {
    const { name = '', classname = '' } = found.attributes
    if (!name && !classname && !found.showsFailure) return
    // jest-junit and mocha-junit-reporter repeat the title as the classname, so there the suite is the group.
    const groupName = name.endsWith(classname) ? suite.name : classname
    const test = found.toTest(this.#group(groupName, found.attributes.file || suite.file), suite.name)
    suite.showsFailures ||= found.showsFailure
    if (found.attributes.flaky === 'true' && isFailed(test))
      suite.calledFlaky = (suite.calledFlaky ?? new Set()).add(test)
    if (suite.places) this.#addAttempt(test, suite, suite.places)
    else this.#addDistinct(test, suite)
  }

  #addAttempt(test: Test, suite: Suite, places: Map<string, number>): void {
    const { tests } = this.#intake
    const key = testKey(test)
    const place = places.get(key) ?? tests.length
    const earlier = tests[place]
    if (earlier && this.#intake.repeats === 'retries' && (suite.name !== 'pytest' || isFailed(earlier)))
      tests[place] = afterAttempts(earlier, test, retryIfFailed)
    else if (earlier?.outcome === 'passed' || earlier?.outcome === 'recovered') {
      // pytest-rerunfailures writes each failed try as an empty entry.
      const tries = attemptsOf(earlier).map(() => this.#intake.failedAttempt({}))
      tests[place] =
        test.outcome === 'skipped' ? test : afterAttempts(withAttempts(earlier, tries), test, retryOfLatest)
    } else {
      places.set(key, tests.length)
      tests.push(test)
    }
  }

  #addDistinct(test: Test, suite: Suite): void {
    if (isFailed(test)) suite.failed = (suite.failed ?? new Map()).set(test.name, test)
    else if (test.outcome === 'passed') {
      const namesake = suite.failed?.get(test.name)
      if (namesake?.suite === test.suite && isFailed(namesake)) namesake.namesakePassed = true
    }
    this.#intake.add(test)
  }
}
