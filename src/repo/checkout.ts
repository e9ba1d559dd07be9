import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { globSync } from 'tinyglobby'
import { Git, type Head } from './git.ts'

const LARGEST_SOURCE_BYTES = 2_000_000
const NOT_SOURCES = ['**/node_modules/**', '**/site-packages/**', '**/{target,build}/{classes,test-classes,tmp}/**']

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1)
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')))

/** The repository's files. They are listed on first use, so a green pull request never pays for it. */
export class Checkout {
  readonly root: string
  readonly git: Git | undefined
  readonly #lines = new Map<string, string[]>()
  #files: string[] | undefined
  #byName: Map<string, string[]> | undefined
  #realRoot: string | undefined

  /** The checkout around `folder`, but not above a job's workspace. With none, the files on disk. */
  constructor(folder: string, workspace?: string) {
    let root = folder
    while (!existsSync(join(root, '.git')) && root !== workspace && dirname(root) !== root) root = dirname(root)
    this.git = existsSync(join(root, '.git')) ? new Git(root) : undefined
    this.root = this.git || root === workspace ? root : folder
  }

  /** From the root, with forward slashes. */
  get files(): string[] {
    this.#files ??=
      this.git?.list('ls-files', '-z') ??
      globSync('**', { cwd: this.root, ignore: NOT_SOURCES, followSymbolicLinks: false })
    return this.#files
  }

  named(name: string): readonly string[] {
    this.#byName ??= Map.groupBy(this.files, (file) => baseName(file))
    return this.#byName.get(name) ?? []
  }

  /** A source file's text. A link that leads out of the repository is never followed. */
  read(file: string): string {
    try {
      const path = realpathSync.native(join(this.root, file))
      const stats = statSync(path)
      return this.contains(path) && stats.isFile() && stats.size <= LARGEST_SOURCE_BYTES
        ? readFileSync(path, 'utf8')
        : ''
    } catch {
      return ''
    }
  }

  linesOf(file: string): string[] {
    const lines = this.#lines.get(file) ?? this.read(file).split('\n')
    this.#lines.set(file, lines)
    return lines
  }

  contains(realPath: string): boolean {
    this.#realRoot ??= join(realpathSync.native(this.root), sep)
    return realPath.startsWith(this.#realRoot)
  }

  /** A sparse checkout has left this tracked file out. */
  leavesOut(file: string): boolean {
    const isTracked = this.git !== undefined && this.named(baseName(file)).includes(file)
    return isTracked && /^S /.test(this.git?.list('ls-files', '-z', '-t', '--', file)?.[0] ?? '')
  }

  readFromGit(file: string): Uint8Array | undefined {
    return this.git?.bytes('cat-file', 'blob', `:${file}`)
  }

  head(): Head {
    return this.git?.head() ?? { kind: 'none' }
  }

  /** In doubt, it has. */
  hasChanges(): boolean {
    return this.git !== undefined && this.git.bytes('status', '--porcelain', '--untracked-files=no')?.length !== 0
  }
}
