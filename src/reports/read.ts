import { closeSync, openSync, readSync } from 'node:fs'
import { blocker, messageOf, warning } from '../model/problem.ts'
import { type Exit, emptyRun, type Run } from '../model/run.ts'
import { someOf } from '../model/words.ts'
import type { Redactor } from '../redact/redactor.ts'
import { exitProblems } from './exit.ts'
import { type Found, findNearby, isGlob, type ReportFile } from './find.ts'
import { BYTES_TO_RECOGNISE, type FormatName, readerFor } from './formats.ts'
import { Intake } from './intake.ts'
import { Unreadable } from './reader.ts'

export interface ReadOptions {
  workingDirectory: string
  format: FormatName | 'auto'
  duplicateNames: 'distinct' | 'retries'
  partial: boolean
  redactor: Redactor
}

/** Which files are left over from before the tests ran, and how to say so. */
export interface Freshness {
  isStale(file: ReportFile): boolean
  explanation: string
}

const CHUNK_BYTES = 65_536
const buffer = Buffer.allocUnsafe(BYTES_TO_RECOGNISE)

/** Each chunk is valid until the next is asked for. The first is long enough to tell the format by. */
function* chunksOf(path: string): Generator<Uint8Array> {
  const file = openSync(path, 'r')
  try {
    let filled = 0
    for (let read = -1; read !== 0 && filled < buffer.length; filled += read) {
      read = readSync(file, buffer, filled, buffer.length - filled, null)
    }
    for (; filled > 0; filled = readSync(file, buffer, 0, CHUNK_BYTES, null)) yield buffer.subarray(0, filled)
  } finally {
    closeSync(file)
  }
}

/** Reads one report into the intake. Throws `Unreadable`, having kept whatever did parse. */
function readChunks(chunks: Iterable<Uint8Array>, format: FormatName | 'auto', intake: Intake): void {
  let reader: ReturnType<typeof readerFor> | undefined
  for (const chunk of chunks) {
    reader ??= readerFor(chunk, format, intake)
    reader.write(chunk)
  }
  ;(reader ?? readerFor(new Uint8Array(), format, intake)).end()
}

/** Says how it went: the run cannot go on past a limit. */
function readFile(file: ReportFile, { format }: ReadOptions, intake: Intake): 'read' | 'foreign' | 'limit' {
  intake.report = file
  try {
    readChunks(chunksOf(file.path), format, intake)
  } catch (error) {
    const { kind, message } =
      error instanceof Unreadable ? error : new Unreadable('malformed-report', `cannot be read: ${messageOf(error)}`)
    const notAReport = `${file.label} is not a ${format === 'auto' ? 'test' : format} report: it ${message}`
    if (kind !== 'foreign') intake.problem(kind, `${file.label} ${message}.`)
    else if (file.isNamed) intake.problem('malformed-report', `${notAReport}.`)
    else intake.run.notes.push(`${notAReport}, so it was skipped.`)
    if (kind === 'foreign' || kind === 'limit') return kind
  }
  return 'read'
}

function reportUnmatched({ files, unmatched }: Found, { workingDirectory, partial }: ReadOptions, run: Run): void {
  for (const pattern of unmatched) {
    const nearby = findNearby(pattern, workingDirectory)
    const hint = nearby.length > 0 ? ` Found nearby: ${nearby.join(', ')}` : ''
    // One glob of several may well match nothing. A file that is named was promised.
    const blocks = files.length === 0 || !(partial || isGlob(pattern))
    const message = `No report matches "${pattern}". Did the test step write one?${hint}`
    run.problems.push({ kind: 'missing-report', message, blocks })
  }
  if (files.length + unmatched.length === 0) {
    run.problems.push(blocker('missing-report', 'No report is left: the "!" patterns exclude every file that matched.'))
  }
}

/** Reads the reports of one attempt. Fails closed: a run that has not shown its tests passing gets a problem. */
export function readRun(found: Found, exit: Exit, freshness: Freshness | undefined, options: ReadOptions): Run {
  const run = emptyRun(exit)
  const intake = new Intake(run, options.redactor, options.duplicateNames === 'retries')
  const labels = (files: ReportFile[]) =>
    someOf(
      files.map((file) => file.label),
      5,
    )
  reportUnmatched(found, options, run)

  const stale = new Set(found.files.filter((file) => freshness?.isStale(file)))
  const fresh = found.files.filter((file) => !stale.has(file))
  let hasReport = false
  for (const file of fresh) {
    const result = readFile(file, options, intake)
    hasReport ||= result !== 'foreign'
    if (result === 'limit') {
      run.tests = []
      break
    }
  }

  if (stale.size > 0) {
    const message = `Not read, as stale: ${labels([...stale])}. ${freshness?.explanation}`
    run.problems.push({ kind: 'stale-report', message, blocks: !hasReport })
  }
  const isExplained = run.problems.some((problem) => problem.blocks) || intake.skippedOnPurpose
  if (!isExplained && !hasReport) {
    run.problems.push(blocker('missing-report', `None of the files that matched is a test report: ${labels(fresh)}.`))
  } else if (!isExplained && run.tests.length === 0 && !options.partial) {
    const message = `There are no tests in ${labels(fresh)}. If this run may select none, set partial to true.`
    run.problems.push(blocker('no-tests', message))
  } else if (run.tests.length > 0 && run.tests.every((test) => test.outcome === 'skipped')) {
    run.problems.push(warning('all-skipped', `Every test in ${labels(fresh)} was skipped.`))
  }
  run.problems.unshift(...exitProblems(run))
  // Patterns and file names are outside text too.
  for (const problem of run.problems) problem.message = options.redactor.clean(problem.message)
  return { ...run, notes: run.notes.map((note) => options.redactor.clean(note)) }
}
