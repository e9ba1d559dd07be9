import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { EVERYTHING, type Orders } from '../protocol.ts'
import { asWords, flagOf, type GoTest } from './arguments.ts'
import { goPattern } from './patterns.ts'
import { PROFILE_SUFFIX } from './profile.ts'

export interface Memo {
  seeds: Record<string, string>
  /** Where reruns leave their coverage. */
  folder: string
}

/** Go's name for a package that was given as a list of files. */
const FILES = 'command-line-arguments'
const NOT_IN_RERUNS = /^(?:json|o|bench\w*|artifacts|outputdir|trace|\w+profile)$/

/** The command lines that carry out the orders. `-skip` and `-shuffle` hold for a whole command, so a package with its own gets one. */
export function commandsFor(
  command: GoTest,
  { scope, tests, without, unfinished, memo }: Orders,
  scratch: string,
): string[][] {
  const { seeds = {}, folder = scratch } = (memo ?? {}) as Partial<Memo>
  const named = [...tests.map(({ suite }) => suite ?? EVERYTHING), ...(scope === 'rest' ? unfinished : [])]
  const names = named.includes(EVERYTHING) ? [EVERYTHING] : [...new Set(named)]
  const common = [
    ...asWords(command.flags.filter(({ name }) => !NOT_IN_RERUNS.test(name))),
    '-json',
    '-failfast=false',
    // Only the rest has packages that the first run did not vet.
    ...(scope === 'rest' ? [] : ['-vet=off']),
    // A pass replayed from Go's cache would be no new attempt.
    `-count=${flagOf(command, 'count') || 1}`,
    ...(scope === 'alone' ? [`-run=${goPattern(tests.map(({ name }) => name))}`] : []),
  ]
  const ownFlagsOf = (name: string) => {
    const skipped = goPattern(without.filter(({ suite }) => suite === name).map((test) => test.name))
    return [
      ...(skipped ? [`-skip=${[flagOf(command, 'skip'), skipped].filter(Boolean).join('|')}`] : []),
      ...(seeds[name] ? [`-shuffle=${seeds[name]}`] : []),
    ]
  }
  const lineFor = (some: string[], own: string[]) => [
    ...command.start,
    ...common,
    ...own,
    ...(flagOf(command, 'coverprofile') ? [`-coverprofile=${join(folder, randomUUID() + PROFILE_SUFFIX)}`] : []),
    ...some.flatMap((name) => (name === EVERYTHING || name === FILES ? command.packages : [name])),
    ...command.theirs,
  ]
  const plain = names.filter((name) => ownFlagsOf(name).length === 0)
  const special = names.filter((name) => !plain.includes(name))
  return [
    ...(plain.length > 0 ? [lineFor(plain, [])] : []),
    ...special.map((name) => lineFor([name], ownFlagsOf(name))),
  ]
}

/** What matters to a person who runs one test again. */
export const shownCommand = ({ start, flags }: GoTest): string[] => [
  'go',
  ...start,
  ...asWords(
    flags.filter(({ name }) => !NOT_IN_RERUNS.test(name) && !/^(?:run|count|failfast|p|cover\w*)$/.test(name)),
  ),
  '-count=1',
]
