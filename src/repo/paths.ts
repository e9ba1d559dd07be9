import { posix } from 'node:path'
import { baseName, type Checkout, folderOf } from './checkout.ts'
import { ABSOLUTE } from './frames.ts'

const DEPENDENCY_FOLDER =
  /(?:^|\/)(?:node_modules|site-packages|dist-packages|vendor|third_party|_deps|\.venv|\.tox|\.yarn|\.cargo|\.rustup)\/|^node:/
/** Toolchains and package caches, which lie outside any checkout. */
const TOOLCHAIN_FOLDER =
  /^\/usr\/(?!(?:local\/)?(?:src|app)\/)|^\/rustc\/|\/(?:hostedtoolcache|pkg\/mod|gems|lib\/python[\d.]+|lib\/ruby|perl5?|libexec|Lib)\/|\/go[\d.-]*\/src\/[^./]+\//

const DART_LIBRARY = /^package:(\w+)\/(.+\.dart)$/

/** What tells files that fit a path equally well apart. */
export interface Hints {
  /** The report's absolute path. */
  report: string
  /** Files that the same failure names beyond doubt. */
  certain?: readonly string[]
}

function decoded(url: string): string {
  try {
    return decodeURIComponent(url)
  } catch {
    return url
  }
}

function normalized(raw: string): string {
  const path = raw.startsWith('file://') ? decoded(raw.slice('file://'.length)) : raw
  return posix.normalize(path.replaceAll('\\', '/').replace(/^\/?[A-Za-z]:(?=\/)/, ''))
}

function sharedParts(a: readonly string[], b: readonly string[]): number {
  let shared = 0
  while (shared < a.length && a[shared] === b[shared]) shared++
  return shared
}

const endsWithPath = (path: string, suffix: string): boolean => path === suffix || path.endsWith(`/${suffix}`)

/** The items with the highest score. */
function best<T>(items: readonly T[], score: (item: T) => number): T[] {
  const scores = items.map(score)
  const highest = scores.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY)
  return items.filter((_, index) => scores[index] === highest)
}

/** Matches the paths that reports give to tracked files. */
export class Paths {
  readonly checkout: Checkout
  readonly #root: string
  readonly #workingDirectory: string
  readonly #fitting = new Map<string, readonly string[]>()

  constructor(checkout: Checkout, workingDirectory: string) {
    this.checkout = checkout
    this.#root = posix.join(normalized(checkout.root), '/')
    this.#workingDirectory = this.#fromRoot(posix.join(normalized(workingDirectory), '/')) ?? ''
  }

  resolve(raw: string, hints: Hints): string | undefined {
    return this.choose(this.fitting(raw), hints, raw)
  }

  /** Every tracked file that a path may mean. Never a dependency's. */
  fitting(raw: string): readonly string[] {
    let files = this.#fitting.get(raw)
    if (!files) {
      const namesakes = this.checkout.named(baseName(raw.replaceAll('\\', '/')))
      files =
        namesakes.length > 0 || raw.includes('%') ? this.#fit(raw).filter((file) => !DEPENDENCY_FOLDER.test(file)) : []
      this.#fitting.set(raw, files)
    }
    return files
  }

  /** Of several files, the one that an absolute frame names, else the nearest to the report. A tie gives none. */
  choose(files: readonly string[], { report, certain }: Hints, raw = ''): string | undefined {
    if (files.length < 2) return files[0]
    const named = files.filter((file) => certain?.includes(file))
    if (named.length === 1) return named[0]

    const reportFolder = folderOf(this.#fromRoot(normalized(report)) ?? `${this.#workingDirectory}report`)
    const parts = reportFolder.split('/')
    const nearest = best(files, (file) => sharedParts(folderOf(file).split('/'), parts))
    // The runner most likely ran in the working directory, or in a folder above its report.
    const path = normalized(raw)
    const ranFrom = (file: string) => (endsWithPath(file, path) ? file.slice(0, -path.length) : undefined)
    const winners = best(nearest, (file) => {
      const folder = ranFrom(file)
      if (folder === undefined) return -1
      if (folder !== '' && folder === this.#workingDirectory) return Number.POSITIVE_INFINITY
      return `${reportFolder}/`.startsWith(folder) ? folder.length : -1
    })
    return winners.length === 1 ? winners[0] : undefined
  }

  #fromRoot(absolute: string): string | undefined {
    return absolute.startsWith(this.#root) ? absolute.slice(this.#root.length) : undefined
  }

  /** Only the repository's own packages count, since a dependency's file may have the same path. */
  #dartFiles(name: string, path: string): readonly string[] {
    const isOwn = (file: string) => {
      const pubspec = this.checkout.read(`${file.slice(0, -path.length)}pubspec.yaml`)
      return /^\ufeff?name: *['"]?(\w+)/m.exec(pubspec)?.[1] === name
    }
    return this.checkout.named(baseName(path)).filter((file) => endsWithPath(file, path) && isOwn(file))
  }

  #fit(raw: string): readonly string[] {
    const [, dartPackage, inLib] = DART_LIBRARY.exec(raw) ?? []
    if (dartPackage) return this.#dartFiles(dartPackage, `lib/${inLib}`)
    const path = normalized(raw)
    const namesakes = this.checkout.named(baseName(path))
    const inside = this.#fromRoot(path)
    if (inside !== undefined && ABSOLUTE.test(raw)) return namesakes.filter((file) => file === inside)
    if (DEPENDENCY_FOLDER.test(path) || TOOLCHAIN_FOLDER.test(path)) return []
    if (!ABSOLUTE.test(raw)) return namesakes.filter((file) => endsWithPath(file, path.replace(/^(\.\.\/)+/, '')))

    // Another machine or a container, which holds the whole repository or one folder of it.
    const parts = path.split('/').reverse()
    const shared = (file: string) => sharedParts(file.split('/').reverse(), parts)
    const isMountedAtTop = parts.length <= 3
    const plausible = namesakes.filter((file) => endsWithPath(path, file) || shared(file) >= 2 || isMountedAtTop)
    return best(plausible, (file) => 2 * shared(file) + Number(endsWithPath(path, file)))
  }
}
