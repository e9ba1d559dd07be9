import { posix } from 'node:path'
import type { Place } from '../model/problem.ts'
import type { Diagnosis, Frame, Run } from '../model/run.ts'
import { type FailingTest, hasDetail, type Test } from '../model/test.ts'
import { baseName, type Checkout } from './checkout.ts'
import { fileOfClass } from './classes.ts'
import { ABSOLUTE, type Mention, mentionIn } from './frames.ts'
import { GoSources } from './go-sources.ts'
import { type Hints, Paths } from './paths.ts'

const MOST_REMEMBERED_LINES = 100_000

interface Context extends Hints {
  suite: string
  goFolder: string | undefined
}

/** Traces failures to tracked files and lines. */
export class Locator {
  readonly paths: Paths
  readonly #go: GoSources
  /** Most lines of a trace are the runner's own frames, which recur in every failure. Null: no tracked file fits. */
  readonly #mentions = new Map<string, Mention | null>()

  readonly #suiteFiles = new Map<string, string | undefined>()

  constructor(checkout: Checkout, workingDirectory: string) {
    this.paths = new Paths(checkout, workingDirectory)
    this.#go = new GoSources(checkout)
  }

  /** Also places each problem whose output points into the repository, such as a compiler's. */
  diagnose({ tests, problems }: Run): Map<Test, Diagnosis> {
    for (const problem of problems) {
      const place = problem.output && this.#placeIn(problem.output)
      if (place) problem.place = place
    }
    return new Map(tests.filter(hasDetail).map((test) => [test, this.#diagnose(test)]))
  }

  #diagnose(test: FailingTest): Diagnosis {
    const { failures, stdout, stderr, role } = test.detail
    if (role === 'parent' && failures.length === 0) return { place: undefined, failures: [] }
    const mentions = failures.map(({ trace, message }) => this.#mentionsIn(trace.trim() ? trace : message))
    const context = this.#contextOf(test, mentions.flat())
    const traced = failures.map(({ message, crash }, index) => ({
      message,
      crash,
      frames: this.#frames(mentions[index] ?? [], context),
    }))
    const errors = traced.filter(({ crash, frames }) => crash || !this.#isLogging(frames, context))
    const isSilent = context.goFolder === undefined && !failures[0]?.trace.trim() && !errors[0]?.frames.length
    const frames = isSilent
      ? this.#frames(this.#mentionsIn(`${stdout}\n${stderr}`), context)
      : (errors[0]?.frames ?? [])
    const declaration = this.#frames(mentions[0] ?? [], context, true)[0]
    return { place: this.#placeOf(test, frames, declaration, context), failures: errors }
  }

  #placeIn(output: string): Place | undefined {
    const [frame] = this.#frames(this.#mentionsIn(output), { report: '', suite: '', goFolder: undefined })
    return frame && { file: frame.file, line: frame.line }
  }

  /** The deepest frame in the test's own file; else its declaration; else the deepest tracked frame; else its file. */
  #placeOf(test: FailingTest, frames: Frame[], declaration: Frame | undefined, context: Context): Place | undefined {
    const { detail, group, name } = test
    const goDeclaration = context.goFolder === undefined ? undefined : this.#go.declarationOf(context.goFolder, name)
    const declaredFile = detail.file ?? group.file
    const declared = declaredFile && this.paths.resolve(declaredFile, context)
    const own =
      declared ??
      goDeclaration?.file ??
      this.#fileOfSuite(context) ??
      (detail.role === 'load-error' ? fileOfClass(name, this.paths, context) : undefined) ??
      frames.at(-1)?.file
    const declaredPlace = declared && detail.line ? { file: declared, line: detail.line } : declaration
    const place = frames.find(({ file }) => file === own) ?? declaredPlace ?? frames[0] ?? goDeclaration
    if (place) return { file: place.file, line: place.line || undefined }
    return own ? { file: own, line: undefined } : undefined
  }

  #isLogging(frames: Frame[], { goFolder }: Context): boolean {
    return goFolder !== undefined && frames[0] !== undefined && this.#go.isLogging(frames[0])
  }

  #contextOf({ suite, group }: FailingTest, mentions: Mention[]): Context {
    const absolute = mentions.flatMap(({ paths }) => paths).filter((path) => ABSOLUTE.test(path))
    const certain = absolute.map((path) => this.paths.fitting(path)).filter((files) => files.length === 1)
    return { report: group.report, certain: certain.flat(), suite, goFolder: this.#go.folderOf(suite) }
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
    return paths.some((path) => this.paths.fitting(className ? baseName(path) : path).length > 0)
  }

  #fileOfSuite(context: Context): string | undefined {
    const key = `${context.suite}\0${context.report}\0${context.certain}`
    if (!this.#suiteFiles.has(key)) this.#suiteFiles.set(key, fileOfClass(context.suite, this.paths, context))
    return this.#suiteFiles.get(key)
  }

  #frames(mentions: Mention[], context: Context, declarations = false): Frame[] {
    const frames: Frame[] = []
    for (const mention of mentions) {
      const file = mention.isDeclaration === declarations ? this.#fileOf(mention, context) : undefined
      if (file) frames.push({ file, line: mention.line, function: mention.function })
    }
    return frames
  }

  #fileOf({ paths, className }: Mention, context: Context): string | undefined {
    const path = paths.find((reading) => this.paths.fitting(reading).length > 0)
    // Kotlin's and Scala's folders need not mirror packages, but a library's class may share a name with one of ours.
    if (!path) return className?.startsWith(context.suite) ? fileOfClass(className, this.paths, context) : undefined
    // Go prints base names, of files in the package or in a helper's.
    if (context.goFolder !== undefined && !/[\\/]/.test(path)) {
      const inPackage = posix.join(context.goFolder, path)
      if (this.paths.fitting(path).includes(inPackage)) return inPackage
      return path === 'testing.go' || path.endsWith('_test.go') ? undefined : this.paths.resolve(path, context)
    }
    return this.paths.resolve(path, context)
  }
}
