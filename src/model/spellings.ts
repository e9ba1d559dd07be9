/** One way to take what a person typed. */
export interface Reading {
  suite: string
  name: string
  /** It also means the test's rows, which add `[…]` to its name. */
  hasRows: boolean
}

const NODE_ID = /^(?<module>[^:[]+)\.py::(?<classes>(?:[^:[]+::)*)(?<name>.+)$/s
const BETWEEN_TITLES = [' > ', ' › ']

/** The suites and names that this may stand for, where it names a test as its runner prints it. */
export function readingsOf(typed: string): Reading[] {
  const { module, classes = '', name = '' } = NODE_ID.exec(typed)?.groups ?? {}
  if (module) {
    const parts = [...module.split(/[/\\]/), ...classes.split('::')].filter((part) => part && part !== '.')
    return [{ suite: parts.join('.'), name, hasRows: !name.includes('[') }]
  }
  const [, className, method] = /^([\w.$]+)#(.+)$/s.exec(typed) ?? []
  if (className && method) return [method, `${method}()`].map((name) => ({ suite: className, name, hasRows: true }))

  const separator = BETWEEN_TITLES.find((one) => typed.includes(one))
  const [suite = '', ...titles] = typed.split(separator ?? ' ')
  const names = titles.length > 0 ? new Set([titles.join(separator ?? ' '), titles.join(' ')]) : []
  return Array.from(names, (name) => ({ suite, name, hasRows: false }))
}

export const isSpelled = (test: { suite: string; name: string }, typed: string): boolean =>
  readingsOf(typed).some(
    ({ suite, name, hasRows }) =>
      suite === test.suite && (name === test.name || (hasRows && test.name.startsWith(`${name}[`))),
  )
