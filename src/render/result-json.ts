import { failedAttempts, failuresIn } from '../model/attempts.ts'
import { endOfOutput } from '../model/output.ts'
import { countsOf, type JobResult, type JudgedTest, type TestRow, verdictOf } from '../model/result.ts'
import { reasonOf } from './reasons.ts'

const TESTS_A_CHUNK = 1000
const NOT_RUN_REASON = 'It has no result, as after a crash or with fail-fast.'

function outputOf({ role, attempts }: JudgedTest): string {
  const [{ failures = [], stdout = '', stderr = '' } = {}] = failedAttempts(attempts)
  // A Go test's output holds its errors already.
  const trace = role === 'go-test' ? '' : failures[0]?.trace
  return endOfOutput([trace, stdout, stderr].filter(Boolean).join('\n'))
}

function judgedFields(test: JudgedTest, result: JobResult) {
  const { decision, place, attempts } = test
  return {
    blocks: decision.kind === 'blocks',
    reason: reasonOf(test, result),
    quarantine: decision.kind === 'listed' ? 'listed' : decision.kind === 'flake' ? 'auto' : undefined,
    file: place?.file,
    line: place?.line,
    message: failuresIn(attempts)[0]?.message || undefined,
    output: outputOf(test) || undefined,
    reproduce: test.reproduce?.command,
  }
}

/** `job`: its name, where there are several. */
function* chunksOf(result: JobResult, job: string | undefined): Generator<string> {
  const blocksBy = (wanted: string) => result.problems.some(({ kind, blocks }) => blocks && kind === wanted)
  const judged = new Map(result.judged.map((test) => [test.row, test]))
  const silenced = new Map(
    result.silenced.map(({ row, how }) => [row, { silenced: how, blocks: blocksBy('silenced') }]),
  )
  const notRun = { blocks: blocksBy('not-run'), reason: NOT_RUN_REASON }
  const entryOf = (test: TestRow, row: number) => {
    if (test.outcome === 'passed' && !job) return test
    const failure = judged.get(row)
    return {
      job,
      ...test,
      ...(test.outcome === 'not-run' && notRun),
      ...silenced.get(row),
      ...(failure && judgedFields(failure, result)),
    }
  }
  for (let start = 0; start < result.tests.length; start += TESTS_A_CHUNK) {
    const entries = result.tests.slice(start, start + TESTS_A_CHUNK).map((test, at) => entryOf(test, start + at))
    yield JSON.stringify(entries).slice(1, -1)
  }
}

/** The result file, in pieces, so that a million tests never make one string. */
export function* resultJson(results: readonly JobResult[]): Generator<string> {
  const jobOf = ({ job }: JobResult) => (results.length > 1 ? job.name : undefined)
  const problems = results.flatMap((result) =>
    result.problems.map(({ kind, message, blocks }) => ({ job: jobOf(result), kind, message, blocks })),
  )
  const history = {
    runs: Math.max(0, ...results.map((result) => result.history.runs)),
    saved: results.every((result) => result.history.saved),
  }
  const head = JSON.stringify({ schema: 1, verdict: verdictOf(results), counts: countsOf(results), problems, history })

  yield `${head.slice(0, -1)},"tests":[`
  let separator = ''
  for (const result of results) {
    for (const chunk of chunksOf(result, jobOf(result))) {
      yield separator
      yield chunk
      separator = ','
    }
  }
  yield ']}\n'
}
