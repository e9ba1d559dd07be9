import { parseArgs } from 'node:util'
import { pathFrom } from '../paths.ts'

/** The options that bear on how a test goes, with and without a value. */
export interface Bearing {
  valued: string[]
  flags: string[]
}

const camelCase = (name: string): string => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())

function keptOptions({ valued, flags }: Bearing): string[] {
  const args = process.argv.slice(2)
  return parseArgs({ args, strict: false, tokens: true }).tokens.flatMap((token) => {
    if (token.kind !== 'option') return []
    const name = camelCase(token.name.replace(/^no-/, ''))
    const value = token.value ?? (valued.includes(name) ? args[token.index + 1] : undefined)
    if (!valued.includes(name) && !flags.includes(name)) return []
    return value === undefined ? [token.rawName] : [`${token.rawName}=${value}`]
  })
}

/** How a person would start this process again. `bin` is the package's command, where it was started by that. */
export function commandFor(bin: string | undefined, words: string[], bearing: Bearing): string[] {
  const { NODE_OPTIONS } = process.env
  const direct = ['node', ...process.execArgv, pathFrom('.', process.argv[1] ?? '')]
  return [
    ...(NODE_OPTIONS ? ['env', `NODE_OPTIONS=${NODE_OPTIONS}`] : []),
    ...(bin && process.execArgv.length === 0 ? ['npx', bin] : direct),
    ...words,
    ...keptOptions(bearing),
  ]
}
