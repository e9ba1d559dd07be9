import { atExit } from '../at-exit.ts'
import { Run } from '../jest-like/run.ts'
import { wrap } from '../jest-like/wrap.ts'
import type { Line } from '../line.ts'
import { Observer } from './observer.ts'
import { obey } from './orders.ts'
import { placesFrom } from './results.ts'
import type { CoverageReporter, GlobalConfig, Load, Reporter, Scheduler } from './types.ts'

const isCoverage = (reporter: Reporter): reporter is CoverageReporter => '_checkThreshold' in reporter

/**
 * Follows the run that `own` configures, and gives the configuration to run with. The projects' own are left alone,
 * since Jest's cache of transformed files depends on every part of them. `scheduler` is the prototype of Jest's.
 */
export async function drive(line: Line, load: Load, own: GlobalConfig, scheduler: Scheduler): Promise<GlobalConfig> {
  const run = new Run(line, 'Jest')
  const placeOf = placesFrom(line.workingDirectory)
  const observer = new Observer(run, own, placeOf)
  const config = { ...own, ...(line.orders && (await obey(line.orders, { run, own, load, placeOf }))) }
  const reporters: Reporter[] = []
  if (own.collectCoverage && own.coverageThreshold && run.judgesCoverage) run.expectThreshold()

  // A reporter fails the run by giving an error. Only the scheduler knows them all.
  wrap(scheduler, 'addReporter', (addReporter, [reporter]) => {
    if (isCoverage(reporter)) {
      wrap(reporter, '_checkThreshold', (check, [map]) => {
        run.addEarlierCoverage(map)
        check(map)
        run.checkedThreshold(!reporter.getLastError?.(), map)
      })
    } else reporters.push(reporter)
    // Tests stay instrumented in every rerun, since that can be why one fails.
    if (run.judgesCoverage || reporter === observer) addReporter(reporter)
  })

  wrap(scheduler, 'scheduleTests', async (scheduleTests, [tests, watcher], self) => {
    self.addReporter(observer)
    observer.plan(tests)
    const totals = await scheduleTests(tests, watcher)
    observer.complete(totals)
    // What is left of Jest's exit code is then what Gate has not been told of, such as a failed global teardown.
    if (run.hasFailed) config.testFailureExitCode = 0
    return totals
  })

  atExit((code, uncaught) => {
    for (const error of reporters.map((reporter) => reporter.getLastError?.()))
      if (error) run.problem('A reporter failed the run.', error.message)
    const isExplained = observer.explainExit(code, uncaught)
    return run.end(isExplained ? 0 : code, own.testFailureExitCode, { seed: own.seed })
  })
  return config
}
