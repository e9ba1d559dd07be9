import { readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import * as v from 'valibot'
import { gate } from '../gate.ts'
import { merge } from '../history/merge.ts'
import { decoderFor } from '../model/decoding.ts'
import { Misuse, messageOf } from '../model/problem.ts'
import { OPTIONS } from '../settings/options.ts'
import { parseOption } from '../settings/settings.ts'
import { MemoryStore } from '../store/store.ts'
import { localOrigin, localProject, localStore } from './local.ts'
import { settingsFrom, type Typed, withReports } from './options.ts'
import { printAside, printJson } from './output.ts'

const STEP = v.object({
  report: v.pipe(v.string(), v.nonEmpty()),
  commit: v.optional(v.string(), ''),
  time: v.optional(v.pipe(v.string(), v.regex(/^\d{4}-\d\d-\d\d/), v.transform(Date.parse), v.number())),
  record: v.optional(v.boolean(), true),
  'test-outcome': v.optional(v.pipe(v.union([v.string(), v.number()]), v.transform(String))),
  wallMs: v.optional(v.pipe(v.number(), v.minValue(0))),
})
const EXAMPLE = '{"report": "a.xml", "commit": "4f2a91c", "time": "2026-01-31T12:00:00Z", "record": true}'
const PROGRESS_EVERY_MS = 250

function readManifest(path: string) {
  let text: string
  try {
    const bytes = readFileSync(path)
    text = decoderFor(bytes).decode(bytes)
  } catch (error) {
    throw new Misuse(`Cannot read the manifest: ${messageOf(error)}`)
  }
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    if (!line.trim()) return []
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), STEP), line)
    if (parsed.success)
      return [
        { ...parsed.output, exit: parseOption('test-outcome', OPTIONS['test-outcome'], parsed.output['test-outcome']) },
      ]
    const key = v.getDotPath(parsed.issues[0])
    throw new Misuse(
      `${path}, line ${index + 1}: ${key ? `"${key}" is missing or not valid` : 'not a JSON object'}. A line looks like ${EXAMPLE}`,
    )
  })
}

/** Only on a terminal, and not where the results are being printed too. */
function progress(total: number): (done: number) => void {
  let shownAt = Date.now()
  return (done) => {
    if (!process.stderr.isTTY || process.stdout.isTTY || (done < total && Date.now() - shownAt < PROGRESS_EVERY_MS))
      return
    shownAt = Date.now()
    printAside(`\rReplayed ${done} of ${total} runs${done === total ? '\n' : ''}`)
  }
}

/** Judges each run against the history so far, which is kept in memory and saved once. */
export async function replay(manifest: string, typed: Typed): Promise<void> {
  const steps = readManifest(manifest)
  const settings = settingsFrom(typed)
  const project = localProject(settings)
  const folder = localStore({ ...typed, record: 'true' })
  const { history, warnings } = await folder.load()
  // Runs from before those in the history go before them.
  const start = steps.find(({ record }) => record)?.time ?? Number.POSITIVE_INFINITY
  const earlier = { ...history, runs: history.runs.filter(({ time }) => time <= start) }
  const store = new MemoryStore(earlier)
  const showProgress = progress(steps.length)

  for (const [index, { report, commit, time, record, exit, wallMs }] of steps.entries()) {
    const { pipeline } = withReports(settings, [resolve(dirname(manifest), report)], exit)
    const origin = { ...localOrigin(commit, time), wallMs }
    const { result } = await gate(pipeline, { ...project, store, origin, records: record, echo: printAside })
    const { verdict, counts, problems } = result
    const blocking = problems.filter(({ blocks }) => blocks).map(({ message }) => message)
    printJson({ commit, verdict, counts, problems: blocking.length > 0 ? blocking : undefined })
    showProgress(index + 1)
  }

  const result = store.history === earlier ? undefined : await folder.save(merge(store.history, history))
  for (const warning of [...warnings, ...(result?.warnings ?? [])]) printAside(`gate: ${warning}\n`)
  if (result?.saved === false) process.exitCode = 1
}
