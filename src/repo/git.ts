import { spawnSync } from 'node:child_process'
import { readFileSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'

/** `none`: there is no repository, or it has no commit yet. */
export type Head = { kind: 'commit'; id: string } | { kind: 'none' | 'unreadable' }

const COMMIT_ID = /^[0-9a-f]{40,64}$/

/** The git of a checkout. Each answer is undefined if git is missing or fails. */
export class Git {
  readonly #root: string

  constructor(root: string) {
    this.#root = root
  }

  bytes(...args: string[]): Buffer | undefined {
    const { status, stdout } = this.#run(args)
    return status === 0 ? stdout : undefined
  }

  /** For commands that take `-z`. */
  list(...args: string[]): string[] | undefined {
    return this.bytes(...args)
      ?.toString()
      .split('\0')
      .slice(0, -1)
  }

  head(): Head {
    let id = this.#headInFiles()
    if (!id) {
      const { status, stdout } = this.#run(['rev-parse', '--verify', '--quiet', 'HEAD'])
      if (status === 1 && stdout.length === 0) return { kind: 'none' }
      id = status === 0 ? stdout.toString().trim() : undefined
    }
    return id ? { kind: 'commit', id } : { kind: 'unreadable' }
  }

  /** As actions/checkout leaves it. A container may have no git, or one that refuses the repository. */
  #headInFiles(): string | undefined {
    const read = (path: string) => readFileSync(path, 'utf8').trim()
    try {
      const link = join(this.#root, '.git')
      const folder = statSync(link).isFile() ? resolve(this.#root, read(link).replace('gitdir: ', '')) : link
      const head = read(join(folder, 'HEAD'))
      const id = head.startsWith('ref: refs/') ? read(join(folder, head.slice('ref: '.length))) : head
      return COMMIT_ID.test(id) ? id : undefined
    } catch {
      return undefined
    }
  }

  #run(args: string[]) {
    // In a container job the checkout belongs to another user. Git refuses to find such a repository, and some versions
    // ignore safe.directory here, but all of them use one that they are given.
    const place = [`--git-dir=${join(this.#root, '.git')}`, `--work-tree=${this.#root}`]
    // Before 2.35, git takes `false` for the name of a program.
    const settings = ['-c', 'safe.directory=*', '-c', 'core.fsmonitor=']
    const options = { cwd: this.#root, maxBuffer: 2 ** 29, timeout: 20_000, windowsHide: true }
    return spawnSync('git', [...place, ...settings, ...args], options)
  }
}
