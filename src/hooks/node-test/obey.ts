import { relative, resolve } from 'node:path'
import { quoteRegExp } from '../../redact/redactor.ts'
import { withoutOptions } from '../options.ts'
import { isAmong, isWholeRun } from '../orders.ts'
import type { Orders, Wanted } from '../protocol.ts'
import { isIsolated, type NodeCommand, REPORTING_OPTIONS } from './command.ts'
import type { Route } from './results.ts'

/** `unfinished` when a threshold was missed beside a failure. Its other words are files. */
export const COVERAGE = 'coverage'
export const SKIP_OPTION = '--test-skip-pattern'
export const NAME_OPTION = '--test-name-pattern'
export const COVERAGE_OPTION = '--experimental-test-coverage'

export interface Memo {
  files: string[]
  routes: Route[]
  seed?: string | undefined
}

/** A rerun, and the files that it is narrowed to, if it is. */
export interface Rerun {
  orders: Orders
  command: NodeCommand
  files: string[] | undefined
  checksCoverage: boolean
}

const GLOB = /[*?[\]{}()!]/

const exactly = (title: string): string => `^\\s*${quoteRegExp(title.trim())}\\s*$`

export const namesFile = ({ name }: Wanted, path: string): boolean => resolve(name) === path

function routesTo(wanted: Wanted, { routes }: Memo): Route[] {
  const known = routes.filter((route) => isAmong(route, [wanted]))
  const { suite = '', name, file } = wanted
  return known.length > 0 ? known : [{ suite, name, file, titles: [name], outermost: name }]
}

/** Undefined for all that the user named. */
function filesToRun(command: NodeCommand, orders: Orders, routes: Route[], memo: Memo): string[] | undefined {
  if (!isIsolated(command) && isWholeRun(orders)) return undefined
  const files = [
    ...new Set([...routes.map(({ file = '' }) => file), ...(orders.scope === 'rest' ? orders.unfinished : [])]),
  ]
  // Since Node 21 a path is a glob, in which not every character can be escaped.
  const canBeNamed = (file: string) => memo.files.includes(file) && !GLOB.test(relative('', file))
  return files.length > 0 && files.every(canBeNamed) ? files : undefined
}

export function rerunOf(command: NodeCommand, orders: Orders): Rerun {
  const memo = (orders.memo as Memo | undefined) ?? { files: [], routes: [] }
  const routes = orders.tests.flatMap((wanted) => routesTo(wanted, memo))
  const files = filesToRun(command, orders, routes, memo)
  const isByName = orders.scope === 'alone'
  const checksCoverage = orders.scope === 'rest' && orders.unfinished.includes(COVERAGE)

  // Node ORs its name patterns. The user's let these tests through, so they can go.
  const dropped = {
    valued: [
      ...REPORTING_OPTIONS,
      '--test-rerun-failures',
      ...(files ? ['--test-shard'] : []),
      ...(isByName ? [NAME_OPTION] : []),
    ],
    flags: ['--test-update-snapshots', ...(checksCoverage ? [] : [COVERAGE_OPTION])],
  }
  const skipped = command.knows(SKIP_OPTION) ? orders.without.flatMap((wanted) => routesTo(wanted, memo)) : []
  const added = new Set([
    ...(isByName ? routes : []).map(({ outermost }) => `${NAME_OPTION}=${exactly(outermost)}`),
    ...skipped.map(({ titles }) => `${SKIP_OPTION}=${exactly(titles.join(' '))}`),
    ...(memo.seed ? [`--test-random-seed=${memo.seed}`] : []),
  ])
  const options = [...withoutOptions(command.options, dropped), ...added]
  const paths = files?.map((file) => relative('', file)) ?? command.paths
  return {
    orders,
    command: { ...command, options, paths, inherited: withoutOptions(command.inherited, dropped) },
    files,
    checksCoverage,
  }
}
