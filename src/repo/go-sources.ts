import { posix } from 'node:path'
import { append } from '../model/collections.ts'
import type { Place } from '../model/problem.ts'
import { type Checkout, folderOf } from './checkout.ts'
import type { Paths } from './paths.ts'

const LOG_CALL = /\.Logf?\(/
/** A call that may fail a test. `err.Error()` is none. */
const FAILING_CALL = /\.(?:Errorf?|Fatalf?)\((?!\))|\b(?:assert|require)\.\w+\(/
const STRINGS_AND_COMMENTS = /"(?:[^"\\]|\\.)*"|`[^`]*`|\/\/.*/g
const FAILS_SILENTLY = /\.Fail(?:Now)?\(/

/** What the source says of Go tests that their report does not. */
export class GoSources {
  readonly #paths: Paths
  readonly #checkout: Checkout
  readonly #declarations = new Map<string, Map<string, Place>>()
  #modules: { path: string; file: string }[] | undefined
  #testFiles: Map<string, string[]> | undefined

  constructor(paths: Paths) {
    this.#paths = paths
    this.#checkout = paths.checkout
  }

  /** The folder of a package: its import path, less that of the module with the longest match. Of namesakes, the nearest to the report. */
  folderOf(importPath: string, report: string): string | undefined {
    this.#modules ??= this.#checkout
      .named('go.mod')
      .map((file) => ({
        path: /^\ufeff?module\s+"?([^\s"]+)/m.exec(this.#checkout.read(file))?.[1] ?? '',
        file,
      }))
      .filter(({ path }) => path)
      .sort((a, b) => b.path.length - a.path.length || a.file.length - b.file.length)
    const module = this.#modules.find(({ path }) => importPath === path || importPath.startsWith(`${path}/`))
    if (!module) return undefined
    const namesakes = this.#modules.filter(({ path }) => path === module.path).map(({ file }) => file)
    const nearest = this.#paths.choose(namesakes, { report }, 'go.mod') ?? module.file
    return posix.join(folderOf(nearest), `.${importPath.slice(module.path.length)}`)
  }

  declarationOf(folder: string, testName: string): Place | undefined {
    return this.#declarationsIn(folder).get(testName.split('/', 1)[0] ?? '')
  }

  /** Its package declares other tests, or has no test files left. */
  isGone(folder: string, testName: string): boolean {
    const isReadable = this.#declarationsIn(folder).size > 0
    return this.testFilesIn(folder).length === 0 || (isReadable && !this.declarationOf(folder, testName))
  }

  #declarationsIn(folder: string): Map<string, Place> {
    let declarations = this.#declarations.get(folder)
    if (!declarations) {
      declarations = new Map()
      for (const file of this.testFilesIn(folder)) {
        for (const [index, text] of this.#checkout.linesOf(file).entries()) {
          const name = /^func ([^\s(]+)\(/.exec(text)?.[1]
          if (name) declarations.set(name, { file, line: index + 1 })
        }
      }
      this.#declarations.set(folder, declarations)
    }
    return declarations
  }

  /** `t.Log` and `t.Error` print alike, so only the source can tell that a line was mere logging. */
  isLogging({ file, line }: Place): boolean {
    if (!line || !file.endsWith('.go')) return false
    const nearby = this.#checkout.linesOf(file).slice(line - 1, line + 3)
    const code = (nearby[0] ?? '').slice(0, 1000).replace(STRINGS_AND_COMMENTS, '_')
    return LOG_CALL.test(code) && !FAILING_CALL.test(code) && !nearby.some((text) => FAILS_SILENTLY.test(text))
  }

  testFilesIn(folder: string): string[] {
    if (!this.#testFiles) {
      this.#testFiles = new Map()
      for (const file of this.#checkout.files.filter((path) => path.endsWith('_test.go'))) {
        const key = posix.dirname(file)
        append(this.#testFiles, key, file)
      }
    }
    return this.#testFiles.get(folder) ?? []
  }
}
