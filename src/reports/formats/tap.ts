import { failuresIn } from '../../model/attempts.ts'
import { type Group, isFailed, type Test } from '../../model/test.ts'
import { count } from '../../model/words.ts'
import type { Intake } from '../intake.ts'
import { DEEPEST_NESTING, type Reader, tooDeep } from '../reader.ts'
import { lineReader } from '../text.ts'
import { TapPoint } from './tap-point.ts'

const POINT = /^(not )?ok(?:$|\s+(\d+\b)?\s*(?:-(?:\s|$))?(.*))/s
const PLAN = /^1\.\.(\d+)\s*(?:#\s*(.*))?$/s
const SUBTEST_INDENT = 4

/** A stream, or a subtest in it. */
interface Level {
  /** The tests inside. A subtest's name comes after them, and is put before theirs then. */
  tests: Test[]
  planned: number | undefined
  planCameLast: boolean
  seen: number
  hasFailure: boolean
  /** In a buffered subtest (`ok 1 - name {`) the summary comes first. */
  opener: TapPoint | undefined
}

const newLevel = (opener?: TapPoint): Level => ({
  tests: [],
  planned: undefined,
  planCameLast: false,
  seen: 0,
  hasFailure: false,
  opener,
})

class Tap {
  readonly #intake: Intake
  readonly #group: Group
  #top = newLevel()
  readonly #subtests: Level[] = []
  /** The latest test point, which the lines after it may still describe, and the subtest that it sums up. */
  #pending: { point: TapPoint; subtest: Level | undefined } | undefined
  #bailedOut = false

  constructor(intake: Intake) {
    this.#intake = intake
    this.#group = intake.group('')
  }

  line(line: string): void {
    if (this.#bailedOut) return
    const text = line.trimStart()
    const indent = line.length - text.length
    if (this.#pending?.point.takesYaml(line, text, indent)) return

    const depth = indent / SUBTEST_INDENT
    const isAligned = Number.isInteger(depth) && !this.#isInsideMessage(depth)
    const point = isAligned && POINT.exec(text)
    const plan = isAligned && !point && PLAN.exec(text)
    if (point) this.#point(new TapPoint(this.#intake, !point[1], point[3] ?? '', indent), depth)
    else if (plan) this.#plan(Number(plan[1]), plan[2] ?? '', depth)
    else if (isAligned && /^Bail out!/i.test(text)) this.#bailOut(text)
    else if (text === '}' && this.#subtests[depth]?.opener) this.#enter(depth)
    else if (text.startsWith('# Subtest')) this.#settle()
    else if (indent === 0 && text.startsWith('TAP version ') && this.#top.seen > 0) this.#endStream()
    else this.#pending?.point.describe(text)
  }

  end(): void {
    this.#endStream()
  }

  /** Mocha prints a failure as plain text indented by 2, which may quote anything. */
  #isInsideMessage(depth: number): boolean {
    return depth > this.#subtests.length && this.#pending?.point.hasPlainText === true
  }

  get #level(): Level {
    return this.#subtests.at(-1) ?? this.#top
  }

  /** Moves to `depth`, and gives the subtest that ends there, if one does. */
  #enter(depth: number, isSummary = false): Level | undefined {
    if (depth > DEEPEST_NESTING) throw tooDeep()
    if (depth > this.#subtests.length && this.#pending?.point.mayOpenSubtest) {
      this.#pending.point.opensSubtest = true
      this.#subtests.push(newLevel(this.#pending.point))
      this.#pending = undefined
    }
    this.#settle()
    while (this.#subtests.length < depth) this.#subtests.push(newLevel())
    while (this.#subtests.length > depth) {
      const subtest = this.#subtests.pop() ?? this.#top
      if (isSummary && this.#subtests.length === depth && !subtest.opener) return subtest
      this.#add(subtest.opener, subtest)
    }
    return undefined
  }

  #point(point: TapPoint, depth: number): void {
    if (depth === 0 && this.#top.planCameLast) this.#endStream()
    const subtest = this.#enter(depth, true)
    this.#level.seen++
    this.#pending = { point, subtest }
  }

  #plan(planned: number, comment: string, depth: number): void {
    // A second plan starts another stream: `cat *.tap`, or several scripts in one step.
    if (depth === 0 && this.#top.planned !== undefined) this.#endStream()
    this.#enter(depth)
    this.#level.planned = planned
    this.#level.planCameLast = this.#level.seen > 0
    if (depth === 0 && planned === 0 && /^skip/i.test(comment)) this.#intake.skippedOnPurpose = true
  }

  #bailOut(text: string): void {
    this.#bailedOut = true
    const reason = text.slice('Bail out!'.length).trim()
    this.#intake.problem('incomplete-run', `${this.#intake.report.label} bailed out${reason && `: ${reason}`}`)
  }

  #settle(): void {
    const pending = this.#pending
    this.#pending = undefined
    if (pending) this.#add(pending.point, pending.subtest)
  }

  /** A subtest's summary is a test of its own only when it fails and no child does, or it has no children. */
  #add(point: TapPoint | undefined, subtest: Level | undefined): void {
    const level = this.#level
    const own = point?.toTest(this.#group)
    if (subtest) {
      if (own?.outcome !== 'skipped') this.#checkPlan(subtest, `The subtest "${own?.name ?? ''}" in`)
      for (const test of subtest.tests) level.tests.push(inside(own, test))
      level.hasFailure ||= subtest.hasFailure && own?.outcome !== 'skipped'
    }
    if (subtest?.hasFailure && point?.failedItself && own && isFailed(own)) {
      const message = `"${own.name}" in ${this.#intake.report.label} failed in its own code, as well as through its subtests.`
      this.#intake.problem(
        'suite-failure',
        message,
        failuresIn(own.attempts)
          .map((failure) => `${failure.message}\n${failure.trace}`)
          .join(),
      )
    }
    if (!own || (subtest?.tests.length && (own.outcome !== 'failed' || subtest.hasFailure))) return
    level.tests.push(own)
    level.hasFailure ||= own.outcome === 'failed'
  }

  #checkPlan({ planned, seen }: Level, subject: string): void {
    if (this.#bailedOut || planned === seen) return
    const fault =
      planned === undefined
        ? `has no plan after ${count(seen, 'test')}, so it may have stopped early`
        : `plans ${count(planned, 'test')} but has ${seen}`
    this.#intake.problem('incomplete-run', `${subject} ${this.#intake.report.label} ${fault}.`)
  }

  #endStream(): void {
    this.#enter(0)
    this.#checkPlan(this.#top, 'The TAP stream in')
    for (const test of this.#top.tests) this.#intake.add(test)
    this.#top = newLevel()
  }
}

function inside(parent: Test | undefined, test: Test): Test {
  if (!parent) return test
  const named = { ...test, name: `${parent.name} > ${test.name}` }
  if (parent.rawName ?? test.rawName) named.rawName = `${parent.rawName ?? parent.name} > ${test.rawName ?? test.name}`
  // A failure inside a TODO subtest is expected.
  if (parent.outcome !== 'skipped' || test.outcome !== 'failed') return named
  return { group: test.group, suite: '', name: named.name, durationMs: test.durationMs, outcome: 'skipped' }
}

export function tapReader(intake: Intake): Reader {
  const tap = new Tap(intake)
  return lineReader(
    (line) => tap.line(line),
    () => tap.end(),
  )
}
