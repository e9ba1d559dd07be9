import { warning } from '../../model/problem.ts'
import { isFailed } from '../../model/test.ts'
import { someOf } from '../../model/words.ts'
import { groupsByName } from '../groups.ts'
import type { Intake } from '../intake.ts'
import { asObject, asText, type JsonObject } from '../json.ts'
import { MOST_TESTS, tooManyTests } from '../reader.ts'
import { DartTest } from './test.ts'

/** Flutter gives absolute paths, which would make a test's name depend on the machine. */
const ABOVE_TEST_FOLDER = /^(?:[A-Za-z]:)?\/(?:.*\/)?(?=(?:integration_)?test\/)/

/** One run, from its `start` event. Tests are kept to the end, since an error may follow a test's result. */
export class DartRun {
  readonly #intake: Intake
  readonly #groupNamed: ReturnType<typeof groupsByName>
  readonly #paths = new Map<string, string>()
  readonly #tests = new Map<string, DartTest>()
  #declaredCount = 0
  #done: JsonObject | undefined

  constructor(intake: Intake) {
    this.#intake = intake
    this.#groupNamed = groupsByName(intake)
  }

  /** Returns whether the event fits those before it. */
  take(event: JsonObject): boolean {
    if (event.type === 'testStart') return this.#start(event)
    if (event.type === 'done') this.#done = event
    else if (event.type === 'suite') {
      const { id, path } = asObject(event.suite)
      this.#paths.set(asText(id), asText(path))
    } else if (event.type === 'group') {
      const { parentID, testCount } = asObject(event.group)
      if (!asText(parentID)) this.#declaredCount += Number(asText(testCount)) || 0
    } else {
      const test = this.#tests.get(asText(event.testID))
      test?.take(event)
      return test !== undefined
    }
    return true
  }

  finish(): void {
    const intake = this.#intake
    const { label } = intake.report
    const all = [...this.#tests.values()]
    const tests = all.flatMap((test) => test.toTest() ?? [])
    for (const test of tests) intake.add(test)

    const success = this.#done?.success
    const running = all.filter((test) => !test.isDone).map(({ name }) => `"${name}"`)
    const missing = this.#declaredCount - all.filter((test) => test.isDeclared).length
    if (typeof success !== 'boolean' || running.length > 0) {
      const during = running.length > 0 ? ` during ${someOf(running, 3)}` : ''
      intake.problem('incomplete-run', `The run in ${label} did not finish: it died or was stopped${during}.`)
    } else if (!success && !tests.some(isFailed)) {
      intake.problem('suite-failure', `${label} says that the run failed, but none of its tests did.`)
    } else if (!success && missing > 0) {
      const cause = 'as after a failed setUpAll or with --fail-fast'
      intake.problems.push(
        warning('not-run', `${missing} of the tests that ${label} declares never started, ${cause}.`),
      )
    }
  }

  #start(event: JsonObject): boolean {
    const { id, suiteID } = asObject(event.test)
    if (this.#tests.has(asText(id))) return false
    if (this.#tests.size >= MOST_TESTS) throw tooManyTests()
    const path = this.#paths.get(asText(suiteID)) ?? ''
    const suite = path.replaceAll('\\', '/').replace(ABOVE_TEST_FOLDER, '')
    const group = this.#groupNamed(suite, path || undefined)
    this.#tests.set(asText(id), new DartTest(this.#intake, group, event))
    return true
  }
}
