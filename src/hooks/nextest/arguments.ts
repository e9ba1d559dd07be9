import { parseArgs } from 'node:util'

/** With a filterset of Gate's these must go: a second one widens the first, and a partition is counted after it. */
const CHOOSING = ['filterset', 'filter-expr', 'partition', 'rerun']
const STOPPING = { flags: ['fail-fast', 'ff', 'no-fail-fast', 'nff'], values: ['max-fail', 'no-tests'] }
/** `nextest list` takes every other option of `nextest run`. */
const RUNNING = {
  flags: [...STOPPING.flags, 'no-capture', 'nocapture', 'no-output-indent', 'hide-progress-bar', 'no-input-handler'],
  values: [
    ...STOPPING.values,
    ...['rerun', 'test-threads', 'jobs', 'retries', 'flaky-result', 'debugger', 'tracer', 'stress-count'],
    ...['stress-duration', 'failure-output', 'success-output', 'status-level', 'final-status-level', 'show-progress'],
    ...['max-progress-running', 'message-format', 'message-format-version', 'cargo-message-format'],
  ],
}
const LOCATING = ['config-file', 'tool-config-file', 'manifest-path', 'workspace-remap', 'extract-to']
const SHORT = { E: 'filterset', R: 'rerun', j: 'test-threads', P: 'profile', p: 'package', F: 'features', Z: 'Z' }

const OPTIONS = Object.fromEntries([
  ...[...CHOOSING, ...RUNNING.values, ...LOCATING, 'color'].map((name) => [name, { type: 'string' }]),
  ...Object.entries(SHORT).map(([short, name]) => [name, { type: 'string', short }]),
]) as Record<string, { type: 'string'; short?: string }>

/** An option with its value, or any other word, which has no name. */
interface Argument {
  name?: string
  value?: string | undefined
  words: string[]
}

function argumentsOf(args: string[]): Argument[] {
  return parseArgs({ args, options: OPTIONS, strict: false, tokens: true }).tokens.map((token) => {
    if (token.kind !== 'option') return { words: args.slice(token.index, token.index + 1) }
    const { name, rawName } = token
    if (token.value === undefined) return { name, words: [rawName] }
    if (rawName.startsWith('--')) return { name, value: token.value, words: [`${rawName}=${token.value}`] }
    const value = token.value.replace(/^=/, '')
    return { name, value, words: [rawName, value] }
  })
}

/** The arguments of `cargo nextest run`, and those of the other calls that Gate makes from them. */
export class Arguments {
  /** Up to `nextest`, which may follow a toolchain. */
  readonly #lead: string[]
  readonly #own: Argument[]
  /** From `--` on. */
  readonly #tail: string[]
  readonly #subcommand: Argument | undefined

  constructor(args: string[]) {
    const start = args.indexOf('nextest') + 1
    const end = args.includes('--') ? args.indexOf('--') : args.length
    this.#lead = args.slice(0, start)
    this.#own = argumentsOf(args.slice(start, end))
    this.#tail = args.slice(end)
    this.#subcommand = this.#own.find(({ name }) => !name)
  }

  get runsTests(): boolean {
    const isWrapped = argumentsOf(this.#lead.slice(0, -1)).some(
      ({ name, words }) => !name && !words[0]?.startsWith('+'),
    )
    return !isWrapped && /^r(?:un)?$/.test(this.#subcommand?.words[0] ?? '') && !this.has('no-run', 'help', 'h')
  }

  has(...names: string[]): boolean {
    return this.#own.some(({ name }) => name && names.includes(name))
  }

  values(option: string): string[] {
    return this.#own.flatMap(({ name, value }) => (name === option && value ? [value] : []))
  }

  /** As they were given, with more. */
  with(more: string[]): string[] {
    return [...this.#words('run', []), ...more, ...this.#tail]
  }

  toList(): string[] {
    const words = this.#words('list', [...RUNNING.flags, ...RUNNING.values])
    return [...words, '--message-format=json', ...this.#again(), ...this.#tail]
  }

  /** `more` has the filtersets. */
  toRerun(more: string[]): string[] {
    const words = this.#words('run', [...CHOOSING, ...STOPPING.flags, ...STOPPING.values])
    return [...words, '--no-fail-fast', ...more, ...this.#again(), ...this.#tail]
  }

  /** For a person, who adds a filterset. */
  toReproduce(): string[] {
    const runsIgnored = this.#tail.some((word) => word === '--ignored' || word === '--include-ignored')
    return [...this.#words('run', CHOOSING), ...(runsIgnored ? ['--run-ignored=all'] : [])]
  }

  #words(subcommand: string, without: string[]): string[] {
    const kept = this.#own.filter(({ name }) => !name || !without.includes(name))
    return [...this.#lead, ...kept.flatMap((one) => (one === this.#subcommand ? [subcommand] : one.words))]
  }

  #again(): string[] {
    return this.has('extract-to') && !this.has('extract-overwrite') ? ['--extract-overwrite'] : []
  }
}
