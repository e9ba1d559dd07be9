/** `valued` take a value, after `=` or as the next argument. `flags` take none. */
interface OptionNames {
  valued?: readonly string[]
  flags?: readonly string[]
}

const nameOf = (argument: string): string => argument.split('=', 1)[0] ?? ''

export function withoutOptions(args: readonly string[], { valued = [], flags = [] }: OptionNames): string[] {
  const isDropped = (argument: string) => valued.includes(nameOf(argument)) || flags.includes(nameOf(argument))
  return args.filter((argument, at) => !isDropped(argument) && !valued.includes(args[at - 1] ?? ''))
}

export const hasOption = (args: readonly string[], ...names: string[]): boolean =>
  args.some((argument) => names.includes(nameOf(argument)))

export const valuesOf = (args: readonly string[], ...names: string[]): string[] =>
  args.flatMap((argument, at) => {
    const name = nameOf(argument)
    if (!names.includes(name)) return []
    return name === argument ? args.slice(at + 1, at + 2) : [argument.slice(name.length + 1)]
  })
