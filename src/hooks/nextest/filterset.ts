import { append } from '../../model/collections.ts'
import type { Named } from '../protocol.ts'

/** nextest parses a union by recursion, and Linux limits the length of one argument. */
const TESTS_A_FILTERSET = 100

const exactly = (text: string): string => `=${text.replace(/[\\),]/g, '\\$&')}`

/** These names, in any binary. */
export const testsNamed = (names: readonly string[]): string =>
  [...new Set(names)].map((name) => `test(${exactly(name)})`).join(' | ')

/** The arguments that select these tests. A binary that `isWhole` is given by its name alone, to keep the command short. */
export function filtersets(tests: readonly Named[], isWhole = (_binary: string, _names: string[]) => false): string[] {
  const binaries = new Map<string, string[]>()
  for (const { suite, name } of tests) append(binaries, suite, name)
  return [...binaries].flatMap(([binary, names]) => {
    const id = `binary_id(${exactly(binary)})`
    if (isWhole(binary, names)) return ['-E', id]
    const args: string[] = []
    while (names.length > 0) args.push('-E', `${id} & (${testsNamed(names.splice(0, TESTS_A_FILTERSET))})`)
    return args
  })
}
