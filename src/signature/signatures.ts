import { createHash } from 'node:crypto'
import { type FailedAttempt, failedAttempts, failuresIn } from '../model/attempts.ts'
import type { JudgedTest } from '../model/result.ts'
import type { Sources, TracedFailure } from '../model/sources.ts'
import { clip } from '../model/words.ts'
import { maskKeyedValues } from '../redact/keyed-values.ts'
import { forPublishing } from '../redact/publishing.ts'
import { detailsOf, differencesIn, headlineOf, lastWordsOf, meaningfulLines } from './lines.ts'
import { masked, maskedAsInFormat1, withoutDigits, withValues } from './masks.ts'
import type { Signature } from './matching.ts'
import { operandsOf } from './operands.ts'

const FRAMES_IN_SIGNATURE = 3
const COARSE_WORDS = 5
const MOST_SIGNATURES = 20
const STORED_LINE_LENGTH = 200
/** Format 1 took a line with no ASCII letter or digit for an empty one. */
const WORDS_OF_FORMAT_1 = /\w/

type Failing = Pick<JudgedTest, 'name' | 'outcome' | 'role' | 'attempts' | 'place'>

const hash = (...parts: unknown[]): string =>
  createHash('sha256').update(parts.join('\n')).digest('base64url').slice(0, 12)

/** What the history keeps of a headline. */
export const storedLine = (headline: string): string => clip(forPublishing(headline), STORED_LINE_LENGTH)

export const operandsIn = (stored: string): string => {
  const operands = operandsOf(stored)
  return operands.length > 0 ? hash(...operands).slice(0, 6) : ''
}

function topFrames({ frames }: TracedFailure): string[] {
  const places = new Set(frames.map((frame) => `${frame.file} ${frame.function?.replace(/\d+/g, '') ?? ''}`))
  // Sorted, since the two sides of a data race come in either order.
  return [...places].slice(0, FRAMES_IN_SIGNATURE).sort()
}

function signatureOf(
  failure: TracedFailure,
  { stdout, stderr }: FailedAttempt<unknown>,
  { name, place }: Failing,
  sources: Pick<Sources, 'lineAt'>,
): Signature {
  const { message, crash, frames } = failure
  const top = topFrames(failure)
  const output = `${stdout}\n${stderr}`
  // A hash of a short password would give it away.
  const lines = meaningfulLines(maskKeyedValues(message), name)
  const printed = () => meaningfulLines(maskKeyedValues(output), name)
  const headline = headlineOf(lines) || lastWordsOf(printed())
  const details = detailsOf(lines, printed)
  const failingLines = new Set([frames[0], frames.find(({ file }) => file === place?.file)])
  const source = [...failingLines].map((frame) => frame && sources.lineAt(frame))
  const oldLines = (text: string) => meaningfulLines(text, name, WORDS_OF_FORMAT_1)

  const alike = [crash, masked(headline), ...details.map(withoutDigits), ...top]
  const values = [...operandsOf(headline), ...details.map(masked), ...differencesIn(lines).map(withValues)]
  return {
    exact: hash(...alike, ...values, ...source),
    masked: hash(...alike),
    coarse: hash(crash, ...withoutDigits(headline).split(' ', COARSE_WORDS), ...top),
    operands: operandsIn(storedLine(headlineOf(lines))),
    formerly: hash(crash, maskedAsInFormat1(headlineOf(oldLines(message)) || lastWordsOf(oldLines(output))), ...top),
  }
}

/** One signature for each way in which a test failed. None, for a recovery of which the report says no more. */
export function signaturesOf(test: Failing, sources: Pick<Sources, 'lineAt'>): Signature[] {
  const attempts = failedAttempts(test.attempts)
  const isWordless = failuresIn(attempts).length === 0
  if (isWordless && test.outcome === 'recovered' && test.role !== 'go-test') return []
  const all = isWordless
    ? attempts
        .slice(0, 1)
        .map((attempt) => signatureOf({ message: '', trace: '', crash: false, frames: [] }, attempt, test, sources))
    : attempts.flatMap((attempt) => attempt.failures.map((failure) => signatureOf(failure, attempt, test, sources)))

  const distinct = (level: keyof Signature) => [...new Set(all.map((signature) => signature[level]))].sort()
  // Variants of one masked signature are only told apart while there are few.
  const level = distinct('exact').length > MOST_SIGNATURES ? 'masked' : 'exact'
  if (distinct(level).length > MOST_SIGNATURES) {
    const joined = (some: keyof Signature) => hash(distinct(some).join())
    return [
      {
        exact: joined('exact'),
        masked: joined('masked'),
        coarse: joined('coarse'),
        operands: all[0]?.operands,
        formerly: joined('formerly'),
      },
    ]
  }
  if (level === 'exact') return [...new Map(all.map((signature) => [signature.exact, signature])).values()]
  const variantsOf = (one: Signature) => all.filter((other) => other.masked === one.masked).map(({ exact }) => exact)
  return [
    ...new Map(all.map((one) => [one.masked, { ...one, exact: hash(...new Set(variantsOf(one).sort())) }])).values(),
  ]
}
