import type { ProblemKind } from '../model/problem.ts'
import { number } from '../model/words.ts'

/** Reads one report, in chunks that may split it anywhere. */
export interface Reader {
  write(bytes: Uint8Array): void
  end(): void
}

/** Stops the reading of one report. The message follows the report's path in a sentence. */
export class Unreadable extends Error {
  readonly kind: ProblemKind | 'foreign'

  constructor(kind: ProblemKind | 'foreign', message: string) {
    super(message)
    this.kind = kind
  }
}

export const MOST_TESTS = 2_000_000
export const DEEPEST_NESTING = 200
/** Of a line, an XML attribute or a JSON string, in characters. */
export const LONGEST_TOKEN = 16_000_000

export const tooManyTests = (): Unreadable =>
  new Unreadable('limit', `takes the run past ${number(MOST_TESTS)} tests, which is Gate's limit`)

export const tooDeep = (): Unreadable =>
  new Unreadable('limit', `is nested more than ${DEEPEST_NESTING} deep, which is Gate's limit`)

export const tooLong = (what: string): Unreadable =>
  new Unreadable('limit', `has ${what} of more than ${LONGEST_TOKEN / 1e6} million characters, which is Gate's limit`)
