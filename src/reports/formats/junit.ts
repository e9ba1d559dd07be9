import { type Group, isFailed, type Test, testKey } from '../../model/test.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { afterAttempt } from '../attempts.ts'
import { markParents } from '../go/test-output.ts'
import { groupsByName } from '../groups.ts'
import type { Intake } from '../intake.ts'
import type { Attributes, Dialect } from '../xml.ts'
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
  hasGoOutput: boolean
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

  open(tag: string, attributes: Attributes): Excerpt | undefined {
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
      firstTest: this.#intake.run.tests.length,
      places: name === 'pytest' || this.#intake.sameNamesAreRetries ? new Map() : undefined,
      failed: undefined,
      hasGoOutput: false,
    })
  }

  #closeSuite(suite: Suite): void {
    const { run, report } = this.#intake
    this.#suites.pop()
    if (suite.hasGoOutput) markParents(run.tests.slice(suite.firstTest))
    const subject = `${suite.name ? `The suite "${suite.name}"` : 'A suite'} in ${report.label}`
    if (suite.ownError) {
      this.#intake.problem('suite-failure', `${subject} failed outside any test.`, suite.ownError.text())
    } else if (suite.declaresFailures && !suite.showsFailures) {
      this.#intake.problem('suite-failure', `${subject} declares failures or errors, but none of its tests shows one.`)
    }
    const outer = this.#suites.at(-1)
    if (outer) outer.showsFailures ||= suite.showsFailures || suite.declaresFailures || suite.ownError !== undefined
  }

  #closeCase(found: JunitCase, suite: Suite): void {
    const { name = '', classname = '' } = found.attributes
    if (!name && !classname && !found.showsFailure) return
    // jest-junit and mocha-junit-reporter repeat the title as the classname, so there the suite is the group.
    const groupName = name.endsWith(classname) ? suite.name : classname
    const test = found.toTest(this.#group(groupName, found.attributes.file || suite.file), suite.name)
    suite.showsFailures ||= found.showsFailure
    suite.hasGoOutput ||= found.hasGoOutput
    if (suite.places) this.#addAttempt(test, suite, suite.places)
    else this.#addDistinct(test, suite)
  }

  #addAttempt(test: Test, suite: Suite, places: Map<string, number>): void {
    const { tests } = this.#intake.run
    const key = testKey(test)
    const place = places.get(key) ?? tests.length
    const earlier = tests[place]
    if (earlier && this.#intake.sameNamesAreRetries && suite.name !== 'pytest')
      tests[place] = afterAttempt(earlier, test)
    else if (earlier?.outcome === 'passed' || earlier?.outcome === 'recovered') {
      // pytest-rerunfailures writes each failed try as an empty entry.
      const failedAttempts = 1 + (earlier.outcome === 'recovered' ? earlier.detail.failedAttempts : 0)
      const tries = this.#intake.failing(earlier, 'failed', { failedAttempts })
      tests[place] = test.outcome === 'skipped' ? test : afterAttempt(tries, test)
    } else {
      places.set(key, tests.length)
      tests.push(test)
    }
  }

  #addDistinct(test: Test, suite: Suite): void {
    if (isFailed(test)) suite.failed = (suite.failed ?? new Map()).set(test.name, test)
    else if (test.outcome === 'passed') {
      const namesake = suite.failed?.get(test.name)
      if (namesake?.suite === test.suite && isFailed(namesake)) namesake.detail.namesakePassed = true
    }
    this.#intake.add(test)
  }
}
