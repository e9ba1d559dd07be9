import type { Failure } from '../../model/attempts.ts'
import { append } from '../../model/collections.ts'
import type { Excerpt } from '../../redact/excerpt.ts'
import { type Intake, MOST_FAILURES_A_TEST } from '../intake.ts'

const FRAMING = /^(?:=== (?:RUN|PAUSE|CONT|NAME) | *--- (?:PASS|FAIL|SKIP|BENCH): )/
/** What `t.Error` and `t.Log` print: a place, a text, and further lines that are indented deeper. */
const LOGGED = /(?:^|[^ \n])( {4,})([^\s:][^\n:]{0,200}\.go:\d+):(?: |$)(.*(?:\n\1 {4}.*)*)/gm
const RACE = /^WARNING: DATA RACE\n[\s\S]*?(?=^Goroutine \d|^={18}|$(?![\s\S]))/m
/** Output is searched once this much has gathered, so that a test which passes quietly costs nothing. */
const GATHERED_LENGTH = 32_768
const MOST_PLACES = 1000
const MOST_A_PLACE = 30
const LONGEST_MESSAGE = 8192

interface Logged {
  order: number
  place: string
  message: string
}

export const isFraming = (line: string): boolean => FRAMING.test(line)

/**
 * What one Go test prints. Errors and logging look alike and come in any order, so some lines from every place in the
 * source are kept, however much the others print.
 */
export class GoOutput {
  readonly #intake: Intake
  readonly #excerpt: Excerpt
  #unread = ''
  #race: string | undefined
  #byPlace: Map<string, Logged[]> | undefined
  #count = 0

  constructor(intake: Intake) {
    this.#intake = intake
    this.#excerpt = intake.trace()
  }

  add(text: string): void {
    this.#excerpt.add(text)
    this.#unread += text
    if (this.#unread.length < GATHERED_LENGTH) return
    // The last lines may be an entry that has not ended.
    const lastEntry = [...this.#unread.matchAll(/^ {4}[^\s:]{1,200}\.go:\d+:|^WARNING: DATA RACE/gm)].at(-1)?.index ?? 0
    const isShort = this.#unread.length - lastEntry < GATHERED_LENGTH / 2
    this.#read(isShort ? lastEntry : this.#unread.lastIndexOf('\n') + 1 || this.#unread.length)
  }

  text(shorten?: (raw: string) => string): string {
    return this.#excerpt.text(shorten)
  }

  /** Its own errors, and the logging that only the source can tell from them. The rest is captured output. */
  failures(): Failure[] {
    this.#read(this.#unread.length)
    const ranked = [...(this.#byPlace?.values() ?? [])].flatMap((entries) =>
      entries.map((entry, rank) => ({ ...entry, rank })),
    )
    const kept = ranked
      .sort((a, b) => a.rank - b.rank || b.order - a.order)
      .slice(0, Math.max(MOST_FAILURES_A_TEST, this.#byPlace?.size ?? 0))
    const race = this.#race
    const logged = kept
      .sort((a, b) => a.order - b.order)
      .filter(({ message }) => !(race && message.startsWith('race detected during')))
      .map(({ place, message }) => this.#intake.failure(message, `${place}\n${message}`))
    return race ? [this.#intake.failure('WARNING: DATA RACE', race), ...logged] : logged
  }

  #read(length: number): void {
    const text = this.#intake.clean(this.#unread.slice(0, length))
    this.#unread = this.#unread.slice(length)
    this.#race ??= RACE.exec(text)?.[0].slice(0, 2 * LONGEST_MESSAGE)
    this.#byPlace ??= new Map()
    for (const [, indent = '', place = '', lines = ''] of text.replace(/ {40,}/g, ' '.repeat(40)).matchAll(LOGGED)) {
      const known = this.#byPlace.get(place)
      if (known ? known.length >= MOST_A_PLACE : this.#byPlace.size >= MOST_PLACES) continue
      const message = lines.slice(0, LONGEST_MESSAGE).replaceAll(`\n${indent}    `, '\n')
      if (!known?.some((entry) => entry.message === message))
        append(this.#byPlace, place, { order: this.#count++, place, message })
    }
  }
}
