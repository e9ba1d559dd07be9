import { parseArgsStringToArgv } from 'string-argv'
import { goPattern } from '../hooks/go/patterns.ts'
import { oneOf } from '../hooks/jest-like/titles.ts'
import { testsNamed } from '../hooks/nextest/filterset.ts'
import { Misuse } from '../model/problem.ts'
import { enclosingNames } from '../model/subtests.ts'
import type { TestName } from '../model/test.ts'
import { selectInMaven } from './runners/maven.ts'

/** What makes a runner run only some tests. It may run a few more, but never fewer. */
export interface Selection {
  args: string[]
  env?: Record<string, string>
}

/** `exactly`: leave out the siblings of Go subtests, since one of them crashes. */
export type Selector = (tests: readonly TestName[], exactly: boolean) => Selection

export const PLACEHOLDER = '{tests}'
const distinct = (values: string[]): string[] => [...new Set(values)]

/** `-k` takes only these characters, and unlike a node id it does not stop the run when a test has been deleted. */
const PYTEST_KEYWORD = /^[\p{L}\p{N}_:+\-.[\]/]+$/u

/** A line break in a title reaches the report as a space. */
const byTitle = (tests: readonly TestName[]): string[] => [
  `--testNamePattern=^${oneOf(distinct(tests.map(({ name }) => name))).replaceAll(' ', '\\s')}`,
]

export const PRESETS: Record<string, (tests: readonly TestName[]) => string[]> = {
  pytest: (tests) => [
    '-k',
    distinct(tests.map(({ name }) => (PYTEST_KEYWORD.test(name) ? name : name.replace(/[[ ].*/s, '')))).join(' or '),
  ],
  jest: byTitle,
  vitest: byTitle,
  maven: selectInMaven,
  nextest: (tests) => ['-E', testsNamed(tests.map(({ name }) => name))],
}

/** `-run` is split at each `/`, so a subtest reruns its parent, or is spelled out part by part. */
const selectGoTests: Selector = (tests, exactly) => {
  const names = tests.map(({ name }) => (exactly ? name : (enclosingNames(name).at(-1) ?? name)))
  // A pass replayed from Go's cache would be no new attempt.
  return { args: ['-run', goPattern(names)], env: { GOFLAGS: `${process.env.GOFLAGS ?? ''} -count=1`.trim() } }
}

/** Undefined when none is given, which is enough for Go. */
export function selectorFrom(rerunArgs: string, separator: string): Selector | undefined {
  if (!rerunArgs) return undefined
  const preset = Object.hasOwn(PRESETS, rerunArgs) ? PRESETS[rerunArgs] : undefined
  if (preset) return (tests) => ({ args: preset(tests) })
  if (!rerunArgs.includes(PLACEHOLDER)) {
    throw new Misuse(
      `rerun-args takes arguments with ${PLACEHOLDER} where the names go, or one of ${Object.keys(PRESETS).join(', ')}.`,
    )
  }
  // string-argv leaves the quotes in `--name="…"`, which a shell would drop.
  const template = parseArgsStringToArgv(rerunArgs).map((arg) => arg.replace(/^([^'"]+=)(['"])(.*)\2$/s, '$1$3'))
  return (tests) => {
    const names = distinct(tests.map(({ name }) => name)).join(separator)
    return { args: template.map((arg) => arg.split(PLACEHOLDER).join(names)) }
  }
}

const cannotSelect = (): Misuse =>
  new Misuse(
    `Gate did not drive this runner, so it needs rerun-args to rerun tests. Set it to one of ${Object.keys(PRESETS).join(', ')}, or to arguments such as "-k ${PLACEHOLDER}".`,
  )

/** The selector that the user gave or, for Go, the built-in one. */
export function selectorFor(given: Selector | undefined, isGo: boolean): Selector {
  if (!given && !isGo) throw cannotSelect()
  return given ?? selectGoTests
}
