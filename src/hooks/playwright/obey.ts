import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inDist } from '../environment.ts'
import { withoutOptions } from '../options.ts'
import type { Orders } from '../protocol.ts'
import { idsToRun, type Memo } from './catalogue.ts'

/** Names the file for the listing reporter to write. */
export const CATALOGUE_VARIABLE = 'GATE_PLAYWRIGHT_CATALOGUE'

const REPORTING_OPTIONS = ['--reporter', '--add-reporter']

/** What follows `--` is for the configuration to read. */
function withOptions(args: readonly string[], options: string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length
  return [...args.slice(0, end), ...options, ...args.slice(end)]
}

/** For orders that follow no run. */
export function listed(args: readonly string[], scratch: string): Memo {
  const path = join(scratch, 'catalogue.json')
  const listing = withOptions(withoutOptions(args, { valued: REPORTING_OPTIONS }), [
    '--list',
    `--reporter=${inDist('hook-playwright-list.cjs')}`,
  ])
  const env = { ...process.env, [CATALOGUE_VARIABLE]: path }
  spawnSync(process.execPath, [...process.execArgv, process.argv[1] ?? '', ...listing], { env, stdio: 'inherit' })
  return { catalogue: existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : [] }
}

/**
 * The arguments that carry out the orders. `--last-failed` is given a file of Gate's own making, since no other
 * option both narrows the user's filters and is in versions before 1.56.
 */
export function argumentsFor(
  args: readonly string[],
  orders: Orders,
  { catalogue, seed }: Memo,
  scratch: string,
): string[] {
  const output = join(scratch, 'test-results')
  mkdirSync(output)
  const lastRun = { status: 'failed', failedTests: idsToRun(catalogue, orders) }
  writeFileSync(join(output, '.last-run.json'), JSON.stringify(lastRun))
  delete process.env.PLAYWRIGHT_LAST_RUN_OUTPUT_FILE
  return withOptions(
    withoutOptions(args, { valued: [...REPORTING_OPTIONS, '--shard', '--last-failed-file'], flags: ['-x'] }),
    [
      '--last-failed',
      `--output=${output}`,
      '--reporter=dot',
      '--max-failures=0',
      '--pass-with-no-tests',
      ...(seed ? [`--shuffle=${seed}`] : []),
    ],
  )
}
