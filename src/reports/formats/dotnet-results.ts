import { append } from '../../model/collections.ts'
import { type Test, testKey } from '../../model/test.ts'
import { afterAttempts, retryIfFailed } from '../attempts.ts'
import type { Intake } from '../intake.ts'

interface Entry {
  test: Test
  time: number
}

/** In milliseconds, with the digits that `Date.parse` drops: a retry may start within the same one. */
const timeOf = (text = ''): number => Date.parse(text) + Number(`0.${/\.\d{3}(\d+)/.exec(text)?.[1] ?? 0}`)

/** The results of one .NET report. With `duplicate-names: retries`, namesakes become the attempts of one test. */
export class DotnetResults {
  readonly #intake: Intake
  readonly #namesakes = new Map<string, Entry[]>()

  constructor(intake: Intake) {
    this.#intake = intake
  }

  /** Namesakes of different `scope`, such as two assemblies, are never attempts. */
  add(test: Test, scope: string, startTime: string | undefined): void {
    if (this.#intake.repeats !== 'retries') this.#intake.add(test)
    else append(this.#namesakes, `${scope}\0${testKey(test)}`, { test, time: timeOf(startTime) })
  }

  end(): void {
    for (const entries of this.#namesakes.values()) {
      // VSTest writes results in the order of a hash table.
      if (entries.every(({ time }) => !Number.isNaN(time))) entries.sort((a, b) => a.time - b.time)
      const tests = entries.map(({ test }) => test)
      this.#intake.add(tests.reduce((earlier, later) => afterAttempts(earlier, later, retryIfFailed)))
    }
  }
}
