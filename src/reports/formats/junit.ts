import { isFailedAttempt } from '../../model/attempts.ts'
import { attemptsOf, type Group, hasFailed, isFailed, type Test, testKey, withAttempts } from '../../model/test.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { afterAttempts, retryIfFailed, retryOfLatest } from '../attempts.ts'
import { groupsByName } from '../groups.ts'
import type { Intake } from '../intake.ts'
import type { Attributes, Dialect, TextSink } from '../xml.ts'
import { JunitCase } from './junit-case.ts'

interface Suite {
  name: string
  file: string | undefined
  declaresFailures: boolean
  showsFailures: boolean
  /** An `<error>` or `<failure>` outside any test case. */
  ownError: Excerpt | undefined
  firstTest: number
  /** Where entries may be attempts: the place of each name in the run's tests. */
  places: Map<string, number> | undefined
  failed: Map<string, Test> | undefined
  /** The suite's own `<system-out>`, once a test has failed. */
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
    } else if (tag === 'system-out') {
      const suite = this.#suites.at(-1)
      if (suite?.showsFailures) return (suite.log ??= this.#intake.output())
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
    if (root && /^ (?:fail|cancelled) [1-9]\d* $/.test(text)) root.declaresFailures = true
  }

  #openSuite({ name = '', file, failures, errors }: Attributes): void {
    this.#suites.push({
      name: name.trim(),
      file: file || this.#suites.at(-1)?.file,
      declaresFailures: Number(failures) > 0 || Number(errors) > 0,
      showsFailures: false,
      ownError: undefined,
      firstTest: this.#intake.tests.length,
      places: name === 'pytest' || this.#intake.repeats === 'retries' ? new Map() : undefined,
      failed: undefined,
      log: undefined,
    })
  }

  #closeSuite(suite: Suite): void {
    const { report } = this.#intake
    this.#suites.pop()
    if (suite.log) this.#giveLog(suite, suite.log)
    const subject = `${suite.name ? `The suite "${suite.name}"` : 'A suite'} in ${report.label}`
    if (suite.ownError) {
      this.#intake.problem('suite-failure', `${subject} failed outside any test.`, suite.ownError.text())
    } else if (suite.declaresFailures && !suite.showsFailures) {
      this.#intake.problem('suite-failure', `${subject} declares failures or errors, but none of its tests shows one.`)
    }
    const outer = this.#suites.at(-1)
    if (outer) outer.showsFailures ||= suite.showsFailures || suite.declaresFailures || suite.ownError !== undefined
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
    if (suite.places) this.#addAttempt(test, suite, suite.places)
    else this.#addDistinct(test, suite)
  }

  #addAttempt(test: Test, suite: Suite, places: Map<string, number>): void {
    const { tests } = this.#intake
    const key = testKey(test)
    const place = places.get(key) ?? tests.length
    const earlier = tests[place]
    if (earlier && this.#intake.repeats === 'retries' && suite.name !== 'pytest')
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
