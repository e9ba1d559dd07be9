import { posix } from 'node:path'
import { type Failure, failedAttempts, failuresIn, isFailedAttempt } from '../model/attempts.ts'
import type { Place, Problem } from '../model/problem.ts'
import type { Diagnosis, Frame, TracedFailure } from '../model/sources.ts'
import type { TriedTest } from '../model/test.ts'
import { baseName } from './checkout.ts'
import { fileOfClass } from './classes.ts'
import { ABSOLUTE, type Mention, mentionIn } from './frames.ts'
import type { GoSources } from './go-sources.ts'
import type { Hints, Paths } from './paths.ts'

const MOST_REMEMBERED_LINES = 100_000
/** What a logging library writes through `t.Log`, from a file that is not the repository's. */
const LOG_LINE = /^(?:time=)?"?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:|^(?:level=)?(?:TRACE|DEBUG|INFO|WARN)\b/

/** What helps to tell which file a path in one test's trace means. */
interface TraceHints extends Hints {
  suite: string
  goFolder: string | undefined
}

/** Traces failures to tracked files and lines. */
export class Locator {
  readonly #paths: Paths
  readonly #go: GoSources
  /** Most lines of a trace are the runner's own frames, which recur in every failure. Null: no tracked file fits. */
  readonly #mentions = new Map<string, Mention | null>()

  readonly #suiteFiles = new Map<string, string | undefined>()

  constructor(paths: Paths, go: GoSources) {
    this.#paths = paths
    this.#go = go
  }

  /** The problem with its place, if its output points into the repository, as a compiler's does. */
  placed(problem: Problem): Problem {
    const place = problem.output && this.#placeIn(problem.output)
    return place ? { ...problem, place } : problem
  }

  diagnose(test: TriedTest): Diagnosis {
    const failures = failuresIn(test.attempts)
    const mentions = failures.map(({ trace, message }) => this.#mentionsIn(trace.trim() ? trace : message))
    const hints = this.#hintsFor(test, mentions.flat())
    const errors = new Map<Failure, TracedFailure>()
    failures.forEach((failure, index) => {
      const traced = { frames: this.#frames(mentions[index] ?? [], hints), ...failure }
      if (!this.#isLogging(traced, hints)) errors.set(failure, traced)
    })
    const attempts = test.attempts.map((attempt) =>
      isFailedAttempt(attempt)
        ? { ...attempt, failures: attempt.failures.flatMap((failure) => errors.get(failure) ?? []) }
        : attempt,
    )
    const [first] = errors.values()
    const isSilent = hints.goFolder === undefined && !failures[0]?.trace.trim() && !first?.frames.length
    const [{ stdout = '', stderr = '' } = {}] = failedAttempts(test.attempts)
    const frames = isSilent ? this.#frames(this.#mentionsIn(`${stdout}\n${stderr}`), hints) : (first?.frames ?? [])
    const declaration = this.#frames(mentions[0] ?? [], hints, true)[0]
    // testthat gives the place only in the message.
    const places = frames.length > 0 ? frames : this.#frames(this.#mentionsIn(first?.message ?? ''), hints)
    return { attempts, ...this.#placeOf(test, places, declaration, hints) }
  }

  #placeIn(output: string): Place | undefined {
    const [frame] = this.#frames(this.#mentionsIn(output), { report: '', suite: '', goFolder: undefined })
    return frame && { file: frame.file, line: frame.line }
  }

  /** The deepest frame in the test's own file; else its declaration; else the deepest tracked frame; else its file. */
  #placeOf(
    test: TriedTest,
    frames: Frame[],
    declaration: Frame | undefined,
    hints: TraceHints,
  ): Omit<Diagnosis, 'attempts'> {
    const { group, name } = test
    const goDeclaration = hints.goFolder === undefined ? undefined : this.#go.declarationOf(hints.goFolder, name)
    const declaredFile = test.file ?? group.file
    // Deno gives a line, and the file as the classname.
    const declared = declaredFile
      ? this.#paths.resolve(declaredFile, hints)
      : test.line
        ? this.#fileOfSuite(hints)
        : undefined
    const own =
      declared ??
      goDeclaration?.file ??
      this.#fileOfSuite(hints) ??
      (test.role === 'load-error' ? fileOfClass(name, this.#paths, hints) : undefined) ??
      frames.at(-1)?.file
    const declaredPlace = declared && test.line ? { file: declared, line: test.line } : declaration
    const place = frames.find(({ file }) => file === own) ?? declaredPlace ?? frames[0] ?? goDeclaration
    if (place) return { file: own, place: { file: place.file, line: place.line || undefined } }
    return { file: own, place: own ? { file: own } : undefined }
  }

  #isLogging({ crash, message, frames: [frame] }: TracedFailure, { goFolder }: TraceHints): boolean {
    if (crash || goFolder === undefined) return false
    return frame ? this.#go.isLogging(frame) : LOG_LINE.test(message)
  }

  #hintsFor({ suite, group }: TriedTest, mentions: Mention[]): TraceHints {
    const certain: string[] = []
    for (const { paths } of mentions) {
      // An absolute path is a mention's only reading.
      const files = paths[0] && ABSOLUTE.test(paths[0]) ? this.#paths.fitting(paths[0]) : []
      if (files.length === 1) certain.push(...files)
    }
    return { report: group.report, certain, suite, goFolder: this.#go.folderOf(suite, group.report) }
  }

  #mentionsIn(trace: string): Mention[] {
    const found: Mention[] = []
    const lines = trace.split('\n')
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index] as string
      let mention = this.#mentions.get(line)
      if (mention === undefined) {
        const read = mentionIn(line, lines[index - 1])
        mention = read && this.#mayBeTracked(read) ? read : null
        if (this.#mentions.size < MOST_REMEMBERED_LINES) this.#mentions.set(line, mention)
      }
      if (mention) found.push(mention)
    }
    return found[0]?.isOutermostFirst ? found.reverse() : found
  }

  #mayBeTracked({ paths, className }: Mention): boolean {
    return paths.some((path) => this.#paths.fitting(className ? baseName(path) : path).length > 0)
  }

  #fileOfSuite(hints: TraceHints): string | undefined {
    const key = `${hints.suite}\0${hints.report}\0${hints.certain}`
    if (!this.#suiteFiles.has(key)) this.#suiteFiles.set(key, fileOfClass(hints.suite, this.#paths, hints))
    return this.#suiteFiles.get(key)
  }

  #frames(mentions: Mention[], hints: TraceHints, declarations = false): Frame[] {
    const frames: Frame[] = []
    for (const mention of mentions) {
      const file = mention.isDeclaration === declarations ? this.#fileOf(mention, hints) : undefined
      if (file) frames.push({ file, line: mention.line, function: mention.function })
    }
    return frames
  }

  #fileOf({ paths, className }: Mention, hints: TraceHints): string | undefined {
    const path = paths.find((reading) => this.#paths.fitting(reading).length > 0)
    // Kotlin's and Scala's folders need not mirror packages, but a library's class may share a name with one of ours.
    if (!path) return className?.startsWith(hints.suite) ? fileOfClass(className, this.#paths, hints) : undefined
    // Go prints base names, of files in the package or in a helper's.
    if (hints.goFolder !== undefined && !/[\\/]/.test(path)) {
      const inPackage = posix.join(hints.goFolder, path)
      if (this.#paths.fitting(path).includes(inPackage)) return inPackage
      return path === 'testing.go' || path.endsWith('_test.go') ? undefined : this.#paths.resolve(path, hints)
    }
    return this.#paths.resolve(path, hints)
  }
}
