/** An entry of the quarantine file. */
export interface Entry {
  classname?: string | undefined
  name: string
  /** `YYYY-MM-DD`, inclusive. */
  start?: string | undefined
  end?: string | undefined
  meta?: string | undefined
  line: number
}

export const entryName = ({ classname, name }: Entry): string => (classname ? `${classname}.${name}` : name)

export const SIGHTING_KINDS = ['recovery', 'passed-after', 'passed-before', 'short-episode'] as const

/** One time that a failure went away without a fix, or may have. `passed-…`: on the failure's own commit. */
export interface Sighting {
  kind: (typeof SIGHTING_KINDS)[number]
  commit: string
}

export const PLAIN_REASONS = [
  'load-error',
  'list-unreadable',
  'auto-quarantine-off',
  'shared-history',
  'no-history',
  'new-test',
  'never-flaked',
] as const

export const ENTRY_REASONS = ['entry-not-started', 'entry-ended', 'never-quarantine', 'newly-listed'] as const

/** A test's recorded runs, and how many of them it failed at first. */
export interface Past {
  runs: number
  failures: number
}

/** What further attempts showed to be wrong with a test, whatever its last attempt did. */
export type Finding =
  | { kind: 'needs-company' }
  | { kind: 'made-flaky'; failures: number; repeats: number; past: Past }
  | { kind: 'mixed'; failures: number; repeats: number }

export type BlockReason =
  | Finding
  | { kind: (typeof PLAIN_REASONS)[number] }
  | { kind: (typeof ENTRY_REASONS)[number]; entry: Entry }
  | { kind: 'another-way'; isKnownFlaky: boolean }
  | { kind: 'one-episode'; commit: string }
  | { kind: 'keeps-failing'; attempts: number }
  | { kind: 'fails-first'; runs: number }
  | { kind: 'files-changed'; files: string[] }
  | { kind: 'storm'; flakes: number }

export type Decision =
  | { kind: 'listed'; entry: Entry }
  /** The latest of the strongest sightings, oldest first. */
  | { kind: 'flake'; proof: Sighting[] }
  /** `parent`: a Go test that failed only through its subtests, which are judged on their own. */
  | { kind: 'recovered' | 'parent' }
  | { kind: 'blocks'; because: BlockReason }
