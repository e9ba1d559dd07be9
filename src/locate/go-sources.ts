import { posix } from 'node:path'
import { append } from '../model/collections.ts'
import type { Place } from '../model/problem.ts'
import { type Checkout, folderOf } from './checkout.ts'

const LOG_CALL = /^\s*\w+\.Logf?\(/
const FAILS_SILENTLY = /\.Fail(?:Now)?\(/

/** What the source says of Go tests that their report does not. */
export class GoSources {
  readonly #checkout: Checkout
  readonly #lines = new Map<string, string[]>()
  readonly #declarations = new Map<string, Map<string, Place>>()
  #modules: { path: string; folder: string }[] | undefined
  #testFiles: Map<string, string[]> | undefined

  constructor(checkout: Checkout) {
    this.#checkout = checkout
  }

  /** The folder of a package: its import path, less that of the module with the longest match. */
  folderOf(importPath: string): string | undefined {
    this.#modules ??= this.#checkout
      .named('go.mod')
      .map((file) => ({
        path: /^\ufeff?module\s+"?([^\s"]+)/m.exec(this.#checkout.read(file))?.[1] ?? '',
        folder: folderOf(file),
      }))
      .filter(({ path }) => path)
      .sort((a, b) => b.path.length - a.path.length || a.folder.length - b.folder.length)
    const module = this.#modules.find(({ path }) => importPath === path || importPath.startsWith(`${path}/`))
    return module && posix.join(module.folder, `.${importPath.slice(module.path.length)}`)
  }

  declarationOf(folder: string, testName: string): Place | undefined {
    let declarations = this.#declarations.get(folder)
    if (!declarations) {
      declarations = new Map()
      for (const file of this.#testFilesIn(folder)) {
        for (const [index, text] of this.#linesOf(file).entries()) {
          const name = /^func ([^\s(]+)\(/.exec(text)?.[1]
          if (name) declarations.set(name, { file, line: index + 1 })
        }
      }
      this.#declarations.set(folder, declarations)
    }
    return declarations.get(testName.split('/', 1)[0] ?? '')
  }

  /** `t.Log` and `t.Error` print alike, so only the source can tell that a line was mere logging. */
  isLogging({ file, line }: Place): boolean {
    if (!line || !file.endsWith('.go')) return false
    const nearby = this.#linesOf(file).slice(line - 1, line + 3)
    return LOG_CALL.test(nearby[0] ?? '') && !nearby.some((text) => FAILS_SILENTLY.test(text))
  }

  #testFilesIn(folder: string): string[] {
    if (!this.#testFiles) {
      this.#testFiles = new Map()
      for (const file of this.#checkout.files.filter((path) => path.endsWith('_test.go'))) {
        const key = posix.dirname(file)
        append(this.#testFiles, key, file)
      }
    }
    return this.#testFiles.get(folder) ?? []
  }

  #linesOf(file: string): string[] {
    const lines = this.#lines.get(file) ?? this.#checkout.read(file).split('\n')
    this.#lines.set(file, lines)
    return lines
  }
}
