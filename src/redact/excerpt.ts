import type { Redactor } from './redactor.ts'

/** Text that arrives in pieces, of which only the start and the end are kept. */
export class Excerpt {
  #head = ''
  #tail = ''
  #hasGap = false
  readonly #redactor: Redactor
  readonly #headLength: number
  readonly #tailLength: number

  constructor(redactor: Redactor, headLength: number, tailLength: number) {
    this.#redactor = redactor
    this.#headLength = headLength
    this.#tailLength = tailLength
  }

  add(text: string): this {
    const { margin } = this.#redactor
    const room = this.#headLength && this.#headLength + margin - this.#head.length
    if (room > 0) this.#head += text.slice(0, room)
    this.#tail += room > 0 ? text.slice(room) : text
    const kept = this.#tailLength + margin
    if (this.#tail.length > 8 * kept) {
      this.#tail = this.#tail.slice(-kept)
      this.#hasGap = true
    }
    return this
  }

  /** Redacts before it cuts. Beside a gap, half a secret cannot be recognised, so a margin is dropped there. */
  text(shorten = (raw: string) => raw): string {
    const redactor = this.#redactor
    if (this.#hasGap) {
      const head = redactor.clean(this.#head).slice(0, -redactor.margin)
      return this.#join(head, redactor.clean(this.#tail).slice(redactor.margin))
    }
    const whole = redactor.clean(shorten(this.#head + this.#tail))
    return whole.length <= this.#headLength + this.#tailLength ? whole : this.#join(whole, whole)
  }

  #join(head: string, tail: string): string {
    const start = head.slice(0, this.#headLength).replace(/[\ud800-\udbff]$/, '')
    const end = tail.slice(Math.max(0, tail.length - this.#tailLength)).replace(/^[\udc00-\udfff]/, '')
    return start ? `${start}\n…\n${end}` : end
  }
}
