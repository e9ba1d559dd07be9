import type { JudgedTest } from '../model/judgement.ts'
import { endOfOutput } from '../model/output.ts'
import type { FailingTest, Test } from '../model/test.ts'
import type { Findings } from './findings.ts'

const TESTS_A_CHUNK = 1000
const NOT_RUN_REASON = 'It has no result now that its package failed, as after a crash or with fail-fast.'

function outputOf({ group, detail }: FailingTest): string {
  // A Go test's output holds its errors already.
  const trace = group.isGoPackage ? '' : detail.failures[0]?.trace
  return endOfOutput([trace, detail.stdout, detail.stderr].filter(Boolean).join('\n'))
}

function judgedFields(failure: JudgedTest) {
  const { test, decision, place } = failure
  return {
    blocks: decision.kind === 'blocks',
    reason: decision.reason,
    quarantine: decision.kind === 'listed' ? 'listed' : decision.kind === 'flake' ? 'auto' : undefined,
    file: place?.file,
    line: place?.line,
    message: failure.failures[0]?.message || undefined,
    output: outputOf(test) || undefined,
  }
}

/** The result file, in pieces, so that a million tests never make one string. */
export function* resultJson({ judgement, saved }: Findings): Generator<string> {
  const { verdict, counts, tests, changes, notRunBlocks, recordedRuns } = judgement
  const judged = new Map<Test, JudgedTest>(judgement.judged.map((failure) => [failure.test, failure]))
  const problems = judgement.problems.map(({ kind, message, blocks }) => ({ kind, message, blocks }))
  const head = JSON.stringify({ schema: 1, verdict, counts, problems, history: { runs: recordedRuns, saved } })

  const row = (test: Test) => {
    const { suite, name, outcome, durationMs } = test
    const plain = { suite, name, outcome, durationMs, change: changes.size > 0 ? changes.get(test) : undefined }
    if (outcome === 'passed' || outcome === 'skipped') return plain
    const failure = judged.get(test)
    return { ...plain, ...(failure ? judgedFields(failure) : { blocks: notRunBlocks, reason: NOT_RUN_REASON }) }
  }
  yield `${head.slice(0, -1)},"tests":[`
  for (let start = 0; start < tests.length; start += TESTS_A_CHUNK) {
    if (start > 0) yield ','
    yield JSON.stringify(tests.slice(start, start + TESTS_A_CHUNK).map(row)).slice(1, -1)
  }
  yield ']}\n'
}
