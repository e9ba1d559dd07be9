import type { KnownGroup } from '../model/sources.ts'
import { fileOfClass } from './classes.ts'
import type { GoSources } from './go-sources.ts'
import type { Paths } from './paths.ts'

/** Finds the files that groups of tests are written in, from what their reports call them. */
export class TestFiles {
  readonly #paths: Paths
  readonly #go: GoSources
  readonly #found = new Map<KnownGroup, readonly string[]>()

  constructor(paths: Paths, go: GoSources) {
    this.#paths = paths
    this.#go = go
  }

  /** A Go package's test files, or every file that a suite's path or class may mean. */
  of(group: KnownGroup & { report?: string }): readonly string[] {
    const files = this.#found.get(group) ?? this.#find(group)
    this.#found.set(group, files)
    return files
  }

  #find({ name, isGoPackage, file, report = '' }: KnownGroup & { report?: string }): readonly string[] {
    if (file) return this.#paths.fitting(file)
    // A JUnit writer for Go names each suite after its package too.
    const folder = isGoPackage || name.includes('/') ? this.#go.folderOf(name, report) : undefined
    if (folder !== undefined || isGoPackage) return folder === undefined ? [] : this.#go.testFilesIn(folder)
    const ofClass = fileOfClass(name, this.#paths, { report: '' })
    return ofClass ? [ofClass] : []
  }
}
