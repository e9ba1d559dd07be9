import { EVERYTHING, type Orders, type Wanted } from '../protocol.ts'
import { oneOf, standsForFile } from './titles.ts'

/** A test file. `suite` is its name in results, and `file` is absolute. */
export interface Place {
  suite: string
  file: string
}

/** A person may put the file before the title. Gate then gives each way to read that, and they are all in that file. */
function placed(tests: Wanted[], places: readonly Place[]): Wanted[] {
  const typed = tests.filter(({ suite, file }) => !suite && !file)
  const place = places.find(({ suite }) => typed.some(({ name }) => name.startsWith(`${suite} `)))
  return tests.map((test) => (typed.includes(test) ? { ...test, ...place } : test))
}

const mayBeIn = (place: Place) => (test: Wanted) =>
  test.file === place.file || test.suite === place.suite || !(test.file || test.suite)

/** What Gate's orders come to on a runner that chooses by file, and then by a pattern for full titles. */
export class Selection {
  readonly #orders: Orders
  readonly #tests: Wanted[]
  readonly #own: string
  readonly #chosen: string

  /** `places`: the files that the user's filters leave. `own`: their pattern for titles. */
  constructor(orders: Orders, places: readonly Place[], own: string | undefined) {
    this.#orders = orders
    this.#tests = placed(orders.tests, places)
    this.#own = own ? `(?=[\\s\\S]*?(?:${own}))` : ''
    this.#chosen = orders.scope === 'alone' ? `(?=${oneOf(this.#tests.map(({ name }) => name))})` : ''
  }

  /** Whether it may hold one of the tests in the orders. */
  holdsWanted(place: Place): boolean {
    return this.#tests.some(mayBeIn(place))
  }

  loads(place: Place): boolean {
    const { scope, unfinished } = this.#orders
    const isLeft = scope === 'rest' && (unfinished.includes(EVERYTHING) || unfinished.includes(place.suite))
    return isLeft || this.holdsWanted(place)
  }

  /** For a runner that takes one pattern for all files. It runs more than it should, but never less. */
  get pattern(): string {
    return `^${this.#own}${this.#chosen}`
  }

  patternFor(place: Place): string {
    return `^${this.#own}${this.#gatesPart(place)}`
  }

  /** Jest's patterns ignore case, so one for a test that is not to run may catch another: that one is `mistaken`. */
  treatmentOf(place: Place, name: string): 'runs' | 'left-out' | 'mistaken' {
    if (new RegExp(`^${this.#gatesPart(place)}`, 'i').test(name)) return 'runs'
    const isMeant = this.#orders.scope === 'alone' || this.#without(place).includes(name.trim())
    return isMeant ? 'left-out' : 'mistaken'
  }

  #without(place: Place): string[] {
    return this.#orders.without.filter(mayBeIn(place)).map(({ name }) => name)
  }

  #gatesPart(place: Place): string {
    const without = this.#without(place)
    const isWhole = this.#tests.filter(mayBeIn(place)).some(({ name }) => standsForFile(name, place.suite))
    return (without.length > 0 ? `(?!${oneOf(without)})` : '') + (isWhole ? '' : this.#chosen)
  }
}
