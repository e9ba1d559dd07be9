import { createHash } from 'node:crypto'
import type { Diagnosis, TracedFailure } from '../model/run.ts'
import type { FailingTest } from '../model/test.ts'

const LONGEST_LINE = 500
const FRAMES_IN_SIGNATURE = 3
const LINES_AFTER_HEADER = 8
const MOST_SIGNATURES = 20

/** Lines that every failure of a runner has. */
const BOILERPLATE =
  /^(?:FAILED:|Failure:|Failed|unknown file|Traceback .*|thread '.*panicked at \S+|Error Trace:.*|\S+\.\w+:\d+|Failed test .*|\W*)$/
/** A line that only announces a comparison. What was compared comes after it. */
const HEADER =
  /:$|\bexpect\(\w*\)|^assertion `|^Assert\.|^Expected\b|^expected:|^Failure\/Error:|Multiple Failures|^Failed asserting that two|^(?:got|assertion|operator|Value of):/

/** What differs from one occurrence of a failure to the next. */
const MASKS: [RegExp, string][] = [
  [/^AssertionError: (?=assert )/, ''], // pytest adds it only if the values hold a quote
  [/(?:(?:\/private)?\/(?:tmp|var\/folders|var\/tmp)|[\\/]_?temp)[\\/][^\s'":,)]*/gi, '<tmp>'],
  [/\b\d{4}-\d\d-\d\d[T ][\d:.,+Z-]*|\b\d\d?:\d\d:\d\d(?:[.,]\d+)?/g, '#'], // times
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b0x[0-9a-f]+|(?<=@)[0-9a-f]{5,8}\b/gi, '#'], // UUIDs, addresses
  [/(?<=\.[a-z]{1,4}):\d+(?::\d+)?/g, ''], // line numbers
  [/\d+(?:\.\d+)+(?:e[+-]?\d+)?/g, '#'], // decimals, IP addresses
  [/[\w-]{0,40}\.{3}[\w-]{1,40}/g, '…'], // what is left of a value that pytest shortened
  [/(?<![a-z0-9])(?=[a-f]{0,20}\d)[0-9a-f]{7,}(?![a-z0-9])/gi, '#'], // hex ids
  [/\d{4,}|\d+(?=\s?(?:[nµum]s|milliseconds)\b| ×)|(?<=goroutine )\d+/g, '#'],
]

export const masked = (line: string): string =>
  MASKS.reduce((text, [pattern, mask]) => text.replace(pattern, mask), line).replace(/\s+/g, ' ')

function meaningfulLines(message: string, testName: string): string[] {
  const lines = message.split('\n').map((line) => line.slice(0, LONGEST_LINE).trim())
  // PHPUnit and Minitest open with the test's name.
  const isName = (line: string) =>
    line.endsWith(`::${testName}`) || (line.startsWith(`${testName}(`) && line.endsWith(']:'))
  return lines.filter((line) => !BOILERPLATE.test(line) && !isName(line))
}

/** The first line that says how a test failed, with the lines that it announces. */
export function headlineOf(message: string, testName: string): string {
  const [first = '', ...rest] = meaningfulLines(message, testName)
  return HEADER.test(first) ? [first, ...rest.slice(0, LINES_AFTER_HEADER)].join(' ') : first
}

/** A failure with no words of its own, such as CTest's or `log.Fatal`, is known by the end of what it printed. */
function lastWords({ detail, name }: FailingTest): string {
  return meaningfulLines(`${detail.stdout}\n${detail.stderr}`, name).slice(-3).join(' ')
}

const hash = (text: string): string => createHash('sha256').update(text).digest('base64url').slice(0, 12)

function signatureOf({ message, crash, frames }: TracedFailure, test: FailingTest): string {
  const places = new Set(frames.map((frame) => `${frame.file} ${frame.function?.replace(/\d+/g, '') ?? ''}`))
  // Sorted, since the two sides of a data race come in either order.
  const top = [...places].slice(0, FRAMES_IN_SIGNATURE).sort()
  return hash([crash, masked(headlineOf(message, test.name) || lastWords(test)), ...top].join('\n'))
}

/** One signature for each way in which a test failed. Part of the stored format: a change makes known flakes unknown. */
export function signaturesOf(test: FailingTest, { failures }: Diagnosis): string[] {
  if (failures.length === 0 && test.outcome === 'recovered' && !test.group.isGoPackage) return []
  const ways = failures.length > 0 ? failures : [{ message: '', crash: false, frames: [] }]
  const signatures = [...new Set(ways.map((failure) => signatureOf(failure, test)))]
  return signatures.length > MOST_SIGNATURES ? [hash(signatures.sort().join())] : signatures
}
