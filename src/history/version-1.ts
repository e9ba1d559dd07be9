import { operandsIn, storedLine } from '../signature/signatures.ts'
import type { FailureNote, History, RunRecord } from './history.ts'
import { inOrder } from './order.ts'

/** Format 1 has the same blocks and bytes. Its runs differ in these. */
interface RunOfVersion1 extends Omit<RunRecord, 'unlistedFailures' | 'stopped' | 'notes'> {
  /** Listed ones too. */
  failures: number
  /** The empty name stands for all tests outside Go. */
  blockedPackages: string[]
  notes: { test: number; signatures: string[]; headline: string }[]
}

function migrated({ failures, blockedPackages, notes, ...kept }: RunOfVersion1): RunRecord {
  const stopped = { goPackages: blockedPackages.filter(Boolean), otherTests: blockedPackages.includes('') }
  const noteOf = ({ test, signatures, headline }: (typeof notes)[0]): FailureNote => {
    const line = storedLine(headline)
    return {
      test,
      files: [],
      // One line was kept, which can speak for one signature only.
      signatures: signatures.map((masked) => ({
        masked,
        operands: signatures.length > 1 ? undefined : operandsIn(line),
      })),
      headline: line,
    }
  }
  return { ...kept, unlistedFailures: failures, stopped, notes: notes.map(noteOf) }
}

export const fromVersion1 = (history: History): History => ({
  ...history,
  runs: inOrder((history.runs as unknown as RunOfVersion1[]).map(migrated)),
})
