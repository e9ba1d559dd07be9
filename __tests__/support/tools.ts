import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

export const pathOf = (program) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => [join(folder, program), join(folder, `${program}.exe`)])
    .find(existsSync)

/** Tests that need a program are skipped without it, unless GATE_ALL_TESTS says that they must all run. */
export const describeIf = (isPossible) => (isPossible || process.env.GATE_ALL_TESTS ? describe : describe.skip)

export const testOnPosix = process.platform === 'win32' ? test.skip : test

/** Seeded and quick. `npm run fuzz` sets FUZZ_SECONDS, for which each property then runs with new seeds. */
export const FUZZ_MS = Number(process.env.FUZZ_SECONDS ?? 0) * 1000
export const runsOf = (numRuns) =>
  FUZZ_MS ? { numRuns: 1e9, interruptAfterTimeLimit: FUZZ_MS, reporter: reportFuzzing } : { numRuns, seed: 1 }

function reportFuzzing({ failed, numRuns, seed, counterexample, errorInstance }) {
  process.stderr.write(`${expect.getState().currentTestName}: ${numRuns} inputs\n`)
  if (failed)
    throw new Error(`Seed ${seed}: ${JSON.stringify(counterexample)?.slice(0, 3000)}`, { cause: errorInstance })
}
