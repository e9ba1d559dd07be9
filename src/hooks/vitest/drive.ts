import { atExit } from '../at-exit.ts'
import { Run } from '../jest-like/run.ts'
import { wrap } from '../jest-like/wrap.ts'
import type { Line } from '../line.ts'
import type { VitestMemo } from './files.ts'
import { Observer } from './observer.ts'
import { obey } from './orders.ts'
import type { CoverageProvider, Vitest } from './types.ts'

function followCoverage(provider: CoverageProvider, run: Run): void {
  // Tests stay instrumented in every rerun, since that can be why one fails.
  if (!run.judgesCoverage) {
    provider.generateCoverage = () => undefined
    provider.reportCoverage = async () => {}
    return
  }
  // Only the exit code tells of a missed threshold.
  wrap(provider, 'reportCoverage', async (reportCoverage, [map, context]) => {
    const before = process.exitCode
    process.exitCode = undefined
    run.addEarlierCoverage(map)
    await reportCoverage(map, context)
    run.checkedThreshold(!process.exitCode, map)
    process.exitCode = before
  })
}

/** Follows the run that is about to start. */
export function drive(line: Line, vitest: Vitest): void {
  const { coverage, sequence } = vitest.config
  const run = new Run<VitestMemo>(line, 'Vitest')
  const observer = new Observer(run, vitest)
  if (line.orders) obey(line.orders, { run, vitest, scratch: line.scratch })
  // By default one failed test means no coverage report, and no check of the thresholds.
  coverage.reportOnFailure = true
  if (coverage.enabled && coverage.thresholds && run.judgesCoverage) run.expectThreshold()

  // Until version 5, this is the first to see which files are in the shard.
  wrap(sequence.sequencer.prototype, 'sort', async (sort, [files]) => observer.handOut(await sort(files)))

  const afterTheUsers = {
    onInit: () => vitest.coverageProvider && followCoverage(vitest.coverageProvider, run),
    onTestModuleEnd: () => observer.noteExitCode(),
    onCoverage: () => observer.noteExitCode(),
  }
  vitest.reporters = [observer, ...(line.orders ? [] : vitest.reporters), afterTheUsers]

  atExit((code, uncaught) => {
    observer.explainExit(code, uncaught)
    return run.end(code, 1, { seed: sequence.seed, order: observer.order() })
  })
}
