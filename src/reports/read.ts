import { crc32 } from 'node:zlib'
import { blocker, messageOf, type Problem, warning } from '../model/problem.ts'
import type { Exit, Run } from '../model/run.ts'
import { isFailed, type Test, testKey } from '../model/test.ts'
import { someOf } from '../model/words.ts'
import type { Redactor } from '../redact/redactor.ts'
import { type Series, seriesOf } from './attempt-files.ts'
import { foldAttempt, retryIfFailed } from './attempts.ts'
import { chunksOf, withWholeStart } from './chunks.ts'
import { exitProblems } from './exit.ts'
import { type Found, findNearby, isGlob, type ReportFile } from './find.ts'
import { type FormatName, readerFor } from './formats.ts'
import type { Freshness } from './freshness.ts'
import { Intake, type Repeats } from './intake.ts'
import { type Reader, Unreadable } from './reader.ts'

export interface ReadOptions {
  workingDirectory: string
  format: FormatName | 'auto'
  repeats: Repeats
  partial: boolean
  redactor: Redactor
  /** Whether the run gets a fingerprint of its files. */
  takesFingerprint?: boolean
}

type Report = Pick<ReportFile, 'path' | 'label' | 'isNamed'>

const labelsOf = (reports: Report[]): string =>
  someOf(
    reports.map(({ label }) => label),
    5,
  )

function unmatchedProblems({ files, unmatched }: Found, { workingDirectory, partial }: ReadOptions): Problem[] {
  if (files.length + unmatched.length === 0)
    return [blocker('missing-report', 'No report is left: the "!" patterns exclude every file that matched.')]
  return unmatched.map((pattern) => {
    const nearby = findNearby(pattern, workingDirectory)
    const hint = nearby.length > 0 ? ` Found nearby: ${nearby.join(', ')}` : ''
    // One glob of several may well match nothing. A file that is named was promised.
    const blocks = files.length === 0 || !(partial || isGlob(pattern))
    return {
      kind: 'missing-report',
      message: `No report matches "${pattern}". Did the test step write one?${hint}`,
      blocks,
    }
  })
}

/** `source`: where the tests should have been, such as a report's name. */
export function emptinessProblems(tests: readonly Test[], source: string, mayBeEmpty: boolean): Problem[] {
  if (tests.length === 0)
    return mayBeEmpty
      ? []
      : [blocker('no-tests', `There are no tests in ${source}. If this run may select none, set partial to true.`)]
  return tests.every(({ outcome }) => outcome === 'skipped')
    ? [warning('all-skipped', `Every test in ${source} was skipped.`)]
    : []
}

/** Reads the reports of one attempt. Fails closed: a run that has not shown its tests passing gets a problem. */
export class Reading {
  readonly #options: ReadOptions
  readonly #intake: Intake
  readonly #opened: Report[] = []
  readonly #notes: string[] = []
  #foreignCount = 0
  #isPastLimit = false
  #checksum = 0

  constructor(options: ReadOptions) {
    this.#options = options
    this.#intake = new Intake(options.redactor, options.repeats)
  }

  /** Takes a report as it is written, such as a command's output. */
  stream(label: string): Reader {
    return withWholeStart(this.#open({ path: '', label, isNamed: true }))
  }

  /** Takes results that are in no report, such as those that a hook sent. `path` is where their relative paths start. */
  given(report: Pick<Report, 'path' | 'label'>, fill: (intake: Intake) => void): this {
    const named = { ...report, isNamed: true }
    this.#intake.report = named
    this.#opened.push(named)
    try {
      fill(this.#intake)
    } catch (error) {
      this.#refuse(named, error)
    }
    return this
  }

  files(found: Found, freshness: Freshness | undefined): this {
    const { problems } = this.#intake
    problems.push(...unmatchedProblems(found, this.#options))
    const stale = new Set(found.files.filter((file) => freshness?.isStale(file)))
    for (const series of seriesOf(found.files.filter((file) => !stale.has(file)))) this.#readSeries(series)
    if (stale.size > 0) {
      const message = `Not read, as stale: ${labelsOf([...stale])}. ${freshness?.explanation}`
      problems.push({ kind: 'stale-report', message, blocks: !this.#hasReport() })
    }
    return this
  }

  finish(exit: Exit): Run {
    const { redactor, takesFingerprint } = this.#options
    const tests = this.#isPastLimit ? [] : this.#intake.tests
    const found = [...this.#intake.problems, ...this.#emptiness()]
    return {
      tests,
      // Patterns and file names are outside text too.
      problems: [...exitProblems(exit, tests.some(isFailed), found), ...found].map((problem) => ({
        ...problem,
        message: redactor.cleanName(problem.message),
      })),
      notes: this.#notes.map((note) => redactor.cleanName(note)),
      goPackages: this.#intake.goPackages,
      exit,
      wasRerun: false,
      fingerprint: takesFingerprint ? this.#checksum.toString(36) : undefined,
    }
  }

  #hasReport(): boolean {
    return this.#opened.length > this.#foreignCount
  }

  #emptiness(): Problem[] {
    const { tests, problems, skippedOnPurpose } = this.#intake
    const isExplained = problems.some(({ blocks }) => blocks) || skippedOnPurpose
    const labels = labelsOf(this.#opened)
    if (!isExplained && !this.#hasReport())
      return [blocker('missing-report', `None of the files that matched is a test report: ${labels}.`)]
    return this.#isPastLimit ? [] : emptinessProblems(tests, labels, isExplained || this.#options.partial)
  }

  #readSeries({ attempts: [first = [], ...retries], isWhole }: Series): void {
    const { tests, problems } = this.#intake
    const [firstTest, firstProblem] = [tests.length, problems.length]
    for (const file of first) this.#readFile(file)
    for (const files of retries) {
      const earlier = tests.splice(firstTest)
      const earlierProblems = problems.length - firstProblem
      for (const file of files) this.#readFile(file)
      const later = tests.splice(firstTest)
      // An attempt that died has an entry for the whole target, with no class, which the next one will not repeat.
      const repeated = isWhole && later.length > 0 ? new Set(later.map(testKey)) : undefined
      if (repeated) problems.splice(firstProblem, earlierProblems)
      const kept = earlier.filter((test) => !repeated || test.suite !== '' || repeated.has(testKey(test)))
      for (const test of foldAttempt(kept, later, retryIfFailed)) tests.push(test)
    }
  }

  #readFile(file: ReportFile): void {
    if (this.#isPastLimit) return
    const reader = this.#open(file)
    try {
      for (const chunk of chunksOf(file.path)) {
        if (this.#options.takesFingerprint) this.#checksum = crc32(chunk, this.#checksum)
        reader.write(chunk)
        if (reader.isRefused()) return
      }
      reader.end()
    } catch (error) {
      this.#refuse(file, error)
    }
  }

  /** A reader that never throws. After a fault it keeps whatever did parse, and passes over the rest. */
  #open(report: Report): Reader & { isRefused(): boolean } {
    let reader: Reader | undefined
    let isRefused = false
    const carefully = (start: Uint8Array, step: (reader: Reader) => void) => {
      try {
        if (!isRefused) step((reader ??= readerFor(start, this.#options.format, this.#intake)))
      } catch (error) {
        isRefused = true
        this.#refuse(report, error)
      }
    }
    this.#intake.report = report
    this.#opened.push(report)
    return {
      write: (bytes) => carefully(bytes, (inner) => inner.write(bytes)),
      end: () => carefully(new Uint8Array(), (inner) => inner.end()),
      isRefused: () => isRefused,
    }
  }

  #refuse({ label, isNamed }: Report, error: unknown): void {
    const { format } = this.#options
    const { kind, message } =
      error instanceof Unreadable ? error : new Unreadable('malformed-report', `cannot be read: ${messageOf(error)}`)
    const notAReport = `${label} is not a ${format === 'auto' ? 'test' : format} report: it ${message}`
    if (kind !== 'foreign') this.#intake.problem(kind, `${label} ${message}.`)
    else if (isNamed) this.#intake.problem('malformed-report', `${notAReport}.`)
    else this.#notes.push(`${notAReport}, so it was skipped.`)
    if (kind === 'foreign') this.#foreignCount++
    this.#isPastLimit ||= kind === 'limit'
  }
}
