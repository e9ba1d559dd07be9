import { resolve } from 'node:path'
import type { Memo } from '../jest-like/run.ts'
import type { Place } from '../jest-like/selection.ts'
import { pathFrom } from '../paths.ts'
import type { TestFile, Vitest } from './types.ts'

export interface VitestMemo extends Memo {
  /** Each file's key in the order in which they were handed out, with its worker where Vitest tells. */
  order: { key: string; worker?: number | undefined }[]
}

/** A file that is in two projects has two. */
export const keyOf = ({ project, moduleId }: TestFile): string => `${project.name}\n${moduleId}`

export const placeIn = ({ config }: Vitest, { moduleId }: TestFile): Place => ({
  suite: pathFrom(config.root, moduleId),
  file: resolve(moduleId),
})
