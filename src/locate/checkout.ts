import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { globSync } from 'tinyglobby'
import { append } from '../model/collections.ts'

const LARGEST_SOURCE_BYTES = 2_000_000
const NOT_SOURCES = ['**/node_modules/**', '**/site-packages/**', '**/{target,build}/{classes,test-classes,tmp}/**']

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1)
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')))

/** The repository's files. They are listed on first use, so a green run never pays for it. */
export class Checkout {
  readonly root: string
  readonly #isGit: boolean
  #files: string[] | undefined
  #byName: Map<string, string[]> | undefined

  /** The checkout around `folder`, but not above a job's workspace. With none, the files on disk. */
  constructor(folder: string, workspace?: string) {
    let root = folder
    while (!existsSync(join(root, '.git')) && root !== workspace && dirname(root) !== root) root = dirname(root)
    this.#isGit = existsSync(join(root, '.git'))
    this.root = this.#isGit || root === workspace ? root : folder
  }

  /** From the root, with forward slashes. */
  get files(): string[] {
    this.#files ??=
      this.#git('ls-files', '-z')?.split('\0').slice(0, -1) ??
      globSync('**', { cwd: this.root, ignore: NOT_SOURCES, followSymbolicLinks: false })
    return this.#files
  }

  named(name: string): readonly string[] {
    if (!this.#byName) {
      this.#byName = new Map()
      for (const file of this.files) append(this.#byName, baseName(file), file)
    }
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

  contains(realPath: string): boolean {
    return realPath.startsWith(join(realpathSync.native(this.root), sep))
  }

  /** Undefined in a folder with no commits. */
  head(): string | undefined {
    return this.#git('rev-parse', '--verify', '--quiet', 'HEAD')?.trim()
  }

  hasChanges(): boolean {
    return Boolean(this.#git('status', '--porcelain', '--untracked-files=no'))
  }

  #git(...args: string[]): string | undefined {
    if (!this.#isGit) return undefined
    // In a container job the checkout belongs to another user, and git would refuse to read it.
    const settings = ['-c', 'safe.directory=*', '-c', 'core.fsmonitor=false']
    const options = {
      cwd: this.root,
      encoding: 'utf8',
      maxBuffer: 2 ** 29,
      timeout: 20_000,
      windowsHide: true,
    } as const
    const { status, stdout } = spawnSync('git', [...settings, ...args], options)
    return status === 0 ? stdout : undefined
  }
}
