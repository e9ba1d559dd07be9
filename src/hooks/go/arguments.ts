const WITH_VALUE = new Set(
  `C p asmflags buildmode compiler gccgoflags gcflags installsuffix ldflags mod modfile overlay pgo pkgdir tags toolexec o exec
  vet covermode coverpkg bench benchtime blockprofile blockprofilerate count coverprofile cpu cpuprofile fuzz fuzztime
  fuzzminimizetime list memprofile memprofilerate mutexprofile mutexprofilefraction outputdir parallel run shuffle skip timeout
  trace`.split(/\s+/),
)
const SWITCHES = new Set(
  `a n race msan asan cover v work x buildvcs linkshared modcacherw trimpath c json benchmem failfast fullpath short artifacts
  h help`.split(/\s+/),
)

export interface Flag {
  name: string
  value: string
}

/** A command line of `go test`. */
export interface GoTest {
  /** `-C DIR` must come before every other flag. */
  start: string[]
  /** What follows that, as it was given. */
  given: string[]
  flags: Flag[]
  packages: string[]
  /** What only the test binaries know. */
  theirs: string[]
}

/** Reads the words as `go test` does: its own flags count anywhere, and any flag ends a list of packages. */
function sorted(words: readonly string[]): Pick<GoTest, 'flags' | 'packages' | 'theirs'> {
  const found = { flags: [] as Flag[], packages: [] as string[], theirs: [] as string[] }
  let [isPastPackages, mayBeValue] = [false, false]
  for (let place = 0; place < words.length; place++) {
    const word = words[place] as string
    const [, name, value] = /^--?(?:test\.)?([^=]+)(?:=(.*))?$/s.exec(word) ?? []
    if (word === '--' || name === 'args' || (!name && isPastPackages && !mayBeValue)) {
      found.theirs.push(...words.slice(place))
      break
    }
    const isKnown = name !== undefined && (WITH_VALUE.has(name) || SWITCHES.has(name))
    if (isKnown) found.flags.push({ name, value: value ?? (WITH_VALUE.has(name) ? (words[++place] ?? '') : 'true') })
    else found[name || isPastPackages ? 'theirs' : 'packages'].push(word)
    isPastPackages ||= name !== undefined && (!isKnown || found.packages.length > 0)
    mayBeValue = name !== undefined && !isKnown && value === undefined
  }
  return found
}

/** Undefined for any other command of `go`. */
export function parseGoTest(args: readonly string[]): GoTest | undefined {
  const folderFlag = (at: number) => (args[at] === '-C' ? 2 : Number(args[at]?.startsWith('-C=') ?? false))
  const command = folderFlag(0)
  if (args[command] !== 'test') return undefined
  const end = command + 1 + folderFlag(command + 1)
  return { start: args.slice(0, end), given: args.slice(end), ...sorted(args.slice(end)) }
}

/** The value that holds: the command line's last, else that of `GOFLAGS`. Empty for a switch that is off. */
export function flagOf({ flags }: GoTest, wanted: string): string {
  const all = [...sorted((process.env.GOFLAGS ?? '').split(/\s+/).filter(Boolean)).flags, ...flags]
  const value = all.findLast(({ name }) => name === wanted)?.value ?? ''
  return SWITCHES.has(wanted) && /^(?:0|f|false)$/i.test(value) ? '' : value
}

export const asWords = (flags: readonly Flag[]): string[] =>
  flags.map(({ name, value }) => (value === 'true' && SWITCHES.has(name) ? `-${name}` : `-${name}=${value}`))
