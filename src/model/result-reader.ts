import * as v from 'valibot'
import { ENTRY_STATES } from './advice.ts'
import { OUTCOMES } from './attempts.ts'
import { ENTRY_REASONS, PLAIN_REASONS, SIGHTING_KINDS } from './decision.ts'
import { PROBLEM_KINDS } from './problem.ts'
import { CHANGES, COUNT_NAMES, type JobResult, RESULT_VERSION } from './result.ts'

const { array, boolean, literal, object, optional, picklist, variant } = v
const text = v.string()
const whole = v.pipe(v.number(), v.integer(), v.minValue(0))
const ms = v.pipe(v.number(), v.finite())
const outcome = picklist(OUTCOMES)
const named = { suite: text, name: text }
const placed = { file: text, line: optional(v.number()) }

const entry = object({
  classname: optional(text),
  name: text,
  start: optional(text),
  end: optional(text),
  meta: optional(text),
  line: whole,
})

const failure = object({
  message: text,
  trace: text,
  crash: boolean(),
  frames: array(object({ ...placed, function: optional(text) })),
})

const attempt = variant('kind', [
  object({ kind: picklist(['passed', 'skipped']), trial: whole }),
  object({
    kind: picklist(['failed', 'crashed']),
    trial: whole,
    failures: array(failure),
    errored: boolean(),
    stdout: text,
    stderr: text,
  }),
])

const blockReason = variant('kind', [
  object({ kind: picklist(PLAIN_REASONS) }),
  object({ kind: picklist(ENTRY_REASONS), entry }),
  object({ kind: literal('another-way'), isKnownFlaky: boolean() }),
  object({ kind: literal('one-episode'), commit: text }),
  object({ kind: literal('keeps-failing'), attempts: whole }),
  object({ kind: literal('fails-first'), runs: whole }),
  object({ kind: literal('files-changed'), files: array(text) }),
  object({ kind: literal('storm'), flakes: whole }),
  object({ kind: literal('needs-company') }),
  object({
    kind: literal('made-flaky'),
    failures: whole,
    repeats: whole,
    past: object({ runs: whole, failures: whole }),
  }),
  object({ kind: literal('mixed'), failures: whole, repeats: whole }),
])

const decision = variant('kind', [
  object({ kind: literal('listed'), entry }),
  object({ kind: literal('flake'), proof: array(object({ kind: picklist(SIGHTING_KINDS), commit: text })) }),
  object({ kind: picklist(['recovered', 'parent']) }),
  object({ kind: literal('blocks'), because: blockReason }),
])

const precedent = variant('kind', [
  object({ kind: literal('blocked-alike'), since: text }),
  object({ kind: picklist(['not-failed', 'forgiven-alike', 'failed-otherwise', 'failed']) }),
])

const judgedTest = object({
  ...named,
  row: whole,
  outcome,
  role: picklist(['test', 'go-test', 'load-error']),
  attempts: array(attempt),
  place: optional(object(placed)),
  decision,
  precedent: optional(precedent),
  namesakePassed: boolean(),
  reproduce: optional(object({ command: text, published: text })),
  headline: text,
  cause: text,
  recent: array(outcome),
})

const advice = object({
  entries: array(object({ entry, state: picklist(ENTRY_STATES) })),
  knownFlakes: array(object({ ...named, failures: whole, runs: whole })),
  troubled: array(object({ ...named, status: picklist(['broken', 'flaky']), recent: array(outcome) })),
  slowerThanUsual: array(object({ ...named, ms, usualMs: ms })),
  newRegressions: array(object({ ...named, commit: text, beforeMs: ms, afterMs: ms })),
})

const JOB_RESULT = object({
  version: literal(RESULT_VERSION, 'is from another version of Gate'),
  job: object({ key: text, name: text }),
  origin: object({ commit: text, runId: text, attempt: whole, time: ms, wallMs: optional(ms), repositoryUrl: text }),
  verdict: picklist(['pass', 'fail']),
  counts: object(v.entriesFromList(COUNT_NAMES, whole)),
  tests: array(object({ ...named, outcome, durationMs: optional(ms), change: optional(picklist(CHANGES)) })),
  judged: array(judgedTest),
  silenced: array(object({ ...named, row: whole, how: picklist(['skipped', 'quarantined']) })),
  removed: array(object(named)),
  problems: array(
    object({
      kind: picklist(PROBLEM_KINDS),
      message: text,
      blocks: boolean(),
      output: optional(text),
      place: optional(object(placed)),
    }),
  ),
  notes: array(text),
  quarantineSource: text,
  history: object({ runs: whole, saved: boolean() }),
  advice: optional(advice),
})

/** Reads a result that was written as JSON. Throws an error that names the first key that is wrong. */
export function readResult(json: string): JobResult {
  const parsed = v.safeParse(v.pipe(text, v.parseJson(), JOB_RESULT), json, { abortEarly: true })
  if (parsed.success) return parsed.output
  const [issue] = parsed.issues
  throw new Error(`${v.getDotPath(issue) ?? 'the result'}: ${issue.message.slice(0, 200)}`)
}
