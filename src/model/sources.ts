import type { Attempt, Failure } from './attempts.ts'
import type { Place } from './problem.ts'
import type { Run } from './run.ts'
import type { Group, TestName } from './test.ts'

export interface Frame extends Place {
  function?: string | undefined
}

export interface TracedFailure extends Failure {
  /** Tracked frames only, deepest first. */
  frames: Frame[]
}

/** A test's failures, traced to the repository's own files. */
export interface Diagnosis {
  place: Place | undefined
  /** The file that declares the test. */
  file: string | undefined
  /** Without the lines of a Go test that turn out to be logging. */
  attempts: Attempt<TracedFailure>[]
}

/** A group as the history knows it. */
export type KnownGroup = Pick<Group, 'name' | 'isGoPackage'> & { file?: string | undefined }

export interface KnownTest extends TestName {
  group: KnownGroup
}

/** What the checkout says of a test that a run lacks. */
export type Whereabouts =
  /** Its file or its Go package is there, and reported nothing. */
  | { kind: 'unreported'; file: string }
  /** It is written in a file that reported other tests. */
  | { kind: 'still-written'; file: string }
  | { kind: 'gone' | 'unknown' }

/** What a verdict may ask of the checkout. */
export interface Sources {
  lineAt(place: Place): string
  /** The start of a tracked file's git blob id. */
  blobOf(file: string): string | undefined
  whereabouts(absent: readonly KnownTest[], run: Run): Whereabouts[]
}
