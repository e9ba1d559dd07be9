import { realpathSync } from 'node:fs'
import { stripVTControlCharacters } from 'node:util'
import type { FileResult } from '../jest-like/run.ts'
import type { Place } from '../jest-like/selection.ts'
import { pathFrom } from '../paths.ts'
import type { Thrown } from '../protocol.ts'
import type { CaseResult, TestFile } from './types.ts'

/** A suite is named from where Gate started, so that two packages' files of one name stay apart. */
export function placesFrom(workingDirectory: string): (file: TestFile) => Place {
  // Jest's paths have their links resolved.
  const root = realpathSync.native(workingDirectory)
  return ({ path }) => ({ suite: pathFrom(root, path), file: path })
}

/** As jest-junit has it: one text, which opens with the message. */
export const thrownFrom = (text: string): Thrown => ({ message: '', trace: stripVTControlCharacters(text) })

/** `earlier`: the attempts that `jest.retryTimes` threw away. */
export function resultOf(place: Place, test: CaseResult, earlier: readonly CaseResult[] = []): FileResult {
  return {
    type: 'result',
    ...place,
    name: test.fullName,
    outcome: test.status === 'passed' || test.status === 'failed' ? test.status : 'skipped',
    ms: test.duration ?? undefined,
    line: test.location?.line,
    failures: test.failureMessages.map(thrownFrom),
    retried: earlier.map(({ failureMessages: [first = ''] }) => thrownFrom(first)),
  }
}
