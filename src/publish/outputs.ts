import type { JobResult } from '../model/result.ts'

interface Published extends Pick<JobResult, 'verdict' | 'counts'> {
  resultFile: string
  checkUrl: string
}

/** Every output of the action. `action.yml` and the reference are made from this. */
export const OUTPUTS: Record<string, [description: string, value: (published: Published) => string | number]> = {
  verdict: ['`pass` or `fail`.', ({ verdict }) => verdict],
  total: ['Tests with a result: passed, failed, skipped, recovered and crashed.', ({ counts }) => counts.total],
  passed: ['Tests that passed at the first attempt.', ({ counts }) => counts.passed],
  failed: ['Tests that failed, forgiven or not.', ({ counts }) => counts.failed],
  errored: ['The part of `failed` that the report calls errors.', ({ counts }) => counts.errored],
  skipped: ['Tests that were skipped, or are expected to fail.', ({ counts }) => counts.skipped],
  recovered: ['Tests that failed and then passed on a retry.', ({ counts }) => counts.recovered],
  crashed: ['Tests that took a process down.', ({ counts }) => counts.crashed],
  'not-run': ['Tests that a crash or fail-fast kept from running.', ({ counts }) => counts.notRun],
  quarantined: ['Failures that were forgiven, by the list or by history.', ({ counts }) => counts.quarantined],
  blocking: ['Tests that block.', ({ counts }) => counts.blocking],
  'result-file': [
    'The path of a JSON file with every test and decision, or empty if the disk had no room for it.',
    ({ resultFile }) => resultFile,
  ],
  'check-url': ["The check run's page, or empty if there is none.", ({ checkUrl }) => checkUrl],
}
