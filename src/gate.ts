import { randomBytes } from 'node:crypto'
import { setImmediate } from 'node:timers/promises'
import { notedFiles } from './history/detail.ts'
import { withRun } from './history/record.ts'
import type { Host } from './host.ts'
import { attentionOf } from './insights/attention.ts'
import { type Problem, warning } from './model/problem.ts'
import { type JobResult, withProblems } from './model/result.ts'
import { hasFailed, type Test } from './model/test.ts'
import { writeRequestedFiles } from './publish/requested-files.ts'
import { collect } from './run/collect.ts'
import type { Pipeline } from './settings/settings.ts'
import type { Saved } from './store/store.ts'
import { counselOf } from './verdict/counsel.ts'
import { type Facts, judge } from './verdict/judge.ts'
import { toNewRun } from './verdict/new-run.ts'
import { upkeepOf } from './verdict/upkeep.ts'

const historyWarning = (message: string): Problem => warning('history', message)

/** Run or read, judge, record, publish. `tests` are the result's, with the names that a rerun needs. */
export async function gate(
  { source, reading, rules, files }: Pipeline,
  host: Host,
): Promise<{ result: JobResult; tests: readonly Test[]; isDriven: boolean }> {
  const { job, store, repository, jobStartMs, echo } = host
  const loading = store.load()
  const quarantineFor = await host.openQuarantine()
  const counsel = async () => {
    const [{ history }, { quarantine }] = await Promise.all([loading, quarantineFor(true)])
    const known = { job, origin: host.origin, sources: repository, history, quarantine, rules, records: host.records }
    return counselOf(known, (tests) => repository.diagnose(tests))
  }
  const collected = await collect(source, reading, { counsel, records: host.records, jobStartMs, echo })

  // What needs only the checkout is done while the history is on its way.
  const records = host.records && collected.exit !== 'cancelled' && collected.exit !== 'skipped'
  const diagnoses = repository.diagnose(collected.tests)
  const testBlobs = records ? repository.blobsOfTests(collected.tests) : undefined
  const { quarantine, problems } = await quarantineFor(records || collected.tests.some(hasFailed))
  const { history: before, warnings } = await loading

  const run = {
    ...collected,
    problems: [...repository.placed(collected.problems), ...problems, ...warnings.map(historyWarning)],
  }
  const origin = { ...host.origin, wallMs: run.wallMs ?? host.origin.wallMs }
  const facts: Facts = { job, origin, run, diagnoses, sources: repository, history: before, quarantine, rules, records }
  const judgement = judge(facts)
  host.onVerdict?.(judgement.result)

  const uid = records ? randomBytes(6).toString('base64url') : 'current'
  const failedFiles = judgement.failed.flatMap((test) => test.files)
  const blobs = testBlobs && { ...testBlobs, ...repository.blobsOf([...notedFiles(before.runs), ...failedFiles]) }
  const history = records || files.dashboard ? withRun(before, toNewRun(judgement, facts, uid, blobs)) : before
  const saving = records ? store.save(history) : { saved: false, warnings: [] }
  // Lets the save get under way before the work that it need not wait for.
  if (records) await setImmediate()

  const dismissals = quarantine.dismissed
  const advice = host.wantsAdvice
    ? {
        ...upkeepOf(judgement, facts),
        ...attentionOf(records ? history : before, judgement.tests, records, origin.time, dismissals),
      }
    : undefined
  const unwritten = writeRequestedFiles(files, judgement.result, { history, currentUid: uid, dismissals })
  const resultAfter = ({ saved, warnings: unsaved }: Saved): JobResult => {
    const result = { ...judgement.result, advice, history: { ...judgement.result.history, saved } }
    const whole = withProblems(result, [...unsaved.map(historyWarning), ...unwritten])
    host.onResult?.(whole)
    return whole
  }
  const expected = resultAfter({ saved: records, warnings: [] })
  const outcome = await saving
  const isAsExpected = outcome.saved === records && outcome.warnings.length === 0
  return {
    result: isAsExpected ? expected : resultAfter(outcome),
    tests: judgement.tests,
    isDriven: run.isDriven ?? false,
  }
}
