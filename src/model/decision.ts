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

export type BlockReason =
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
