import { CUCUMBER, refusal, type Unread } from './refusal.ts'

/** Reports with one JSON value a line, by their first. */
const STREAMS: (Unread & { start: RegExp })[] = [
  { start: /^\[\s*"start"\s*,\s*\{\s*"total"/, what: "Mocha's json-stream", instead: 'Run with --reporter json' },
  { start: /^\{\s*"meta"\s*:\s*\{.{0,2000}"protocolVersion".{0,2000}cucumber/i, ...CUCUMBER },
  {
    start: /^\{\s*"type"\s*:\s*"suite"\s*,\s*"event"/,
    what: "the JSON of Rust's test harness",
    instead: "Use cargo-nextest's JUnit report",
  },
  { start: /^\{\s*"pytest_version"/, what: "pytest's report log", instead: 'Run with --junitxml=report.xml' },
]

/** Throws if the text starts such a report. */
export function refuseStream(text: string): void {
  const unread = STREAMS.find(({ start }) => start.test(text))
  if (unread) throw refusal(unread)
}
