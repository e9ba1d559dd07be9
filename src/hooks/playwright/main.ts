// Playwright's command line loads this twice: first through the preload, and then, from the cache, as a reporter.
import { Line } from '../line.ts'
import { hasOption } from '../options.ts'
import type { Memo } from './catalogue.ts'
import { argumentsFor, listed } from './obey.ts'
import { DrivenRun } from './run.ts'

/** Not documented, but Playwright's editor extension relies on it. `--add-reporter` does the same only in the latest versions. */
const REPORTER_VARIABLE = 'PW_TEST_REPORTER'
const RUNS_NO_TESTS = ['--list', '--ui', '--ui-host', '--ui-port', '--help', '-h']

const args = process.argv.slice(2)
const runsTests = args[0] === 'test' && !hasOption(args, ...RUNS_NO_TESTS) && !process.env.PWTEST_WATCH
const line = runsTests ? Line.claim() : undefined
let memo = line?.orders?.memo as Memo | undefined

if (line && process.env[REPORTER_VARIABLE]) {
  line.send({ type: 'unhooked', runner: 'playwright', why: `${REPORTER_VARIABLE} is set already` })
} else if (line) {
  if (line.orders) {
    memo ??= listed(args, line.scratch)
    process.argv.splice(2, args.length, ...argumentsFor(args, line.orders, memo, line.scratch))
  }
  process.env[REPORTER_VARIABLE] = __filename
}

export default class extends DrivenRun {
  constructor() {
    if (!line) throw new Error(`Gate's reporter was loaded outside the process that it drives. Set "report".`)
    super(line, args, memo)
    delete process.env[REPORTER_VARIABLE]
  }
}
