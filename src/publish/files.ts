import { closeSync, fstatSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { messageOf, type Problem, warning } from '../model/problem.ts'

export function writePieces(path: string, pieces: Iterable<string>): void {
  mkdirSync(dirname(path), { recursive: true })
  const file = openSync(path, 'w')
  try {
    for (const piece of pieces) writeFileSync(file, piece)
  } catch (error) {
    // Half a file would mislead, and takes the room that the step's outputs need.
    if (fstatSync(file).isFile()) rmSync(path, { force: true })
    throw error
  } finally {
    closeSync(file)
  }
}

/** What cannot be written, as on a full disk, is a warning: the verdict stands. */
export function tryToWrite(what: string, write: () => void): Problem[] {
  try {
    write()
    return []
  } catch (error) {
    return [warning('output', `Cannot write ${what}: ${messageOf(error)}.`)]
  }
}
