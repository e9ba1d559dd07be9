import { createHash } from 'node:crypto'
import type { Checkout } from './checkout.ts'

const ID_LENGTH = 10
/** `git ls-files --stage` gives a mode of six digits, a space, the id, and after a tab the path. */
const ID_AT = 7

/** Which versions of the files were tested. A job's steps may rewrite files, but a person's edits are the change. */
export type Versions = 'committed' | 'edited'

/** The git blob ids of tracked files. */
export class Blobs {
  readonly #checkout: Checkout
  readonly #versions: Versions
  #staged: Map<string, string> | undefined

  constructor(checkout: Checkout, versions: Versions) {
    this.#checkout = checkout
    this.#versions = versions
  }

  idOf(file: string): string | undefined {
    this.#staged ??= this.#readIndex()
    return this.#staged.get(file) ?? this.#idOnDisk(file)
  }

  #readIndex(): Map<string, string> {
    const { git } = this.#checkout
    const staged = new Map<string, string>()
    for (const row of git?.list('ls-files', '-z', '--stage') ?? []) {
      staged.set(row.slice(row.indexOf('\t') + 1), row.slice(ID_AT, ID_AT + ID_LENGTH))
    }
    if (this.#versions === 'edited')
      for (const file of git?.list('ls-files', '-z', '--modified') ?? []) staged.delete(file)
    return staged
  }

  #idOnDisk(file: string): string | undefined {
    const text = this.#checkout.read(file).replaceAll('\r\n', '\n')
    const hash =
      text &&
      createHash('sha1')
        .update(`blob ${Buffer.byteLength(text)}\0${text}`)
        .digest('hex')
    return hash.slice(0, ID_LENGTH) || undefined
  }
}
