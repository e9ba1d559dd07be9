import type { RunnerName } from '../../hooks/protocol.ts'
import type { Driver } from './driver.ts'
import { go } from './go.ts'
import { gradle } from './gradle.ts'
import { jest } from './jest.ts'
import { maven } from './maven.ts'
import { mocha } from './mocha.ts'
import { nextest } from './nextest.ts'
import { nodeTest } from './node-test.ts'
import { playwright } from './playwright.ts'
import { pytest } from './pytest.ts'
import { vitest } from './vitest.ts'

export const DRIVERS: Record<RunnerName, Driver> = {
  pytest,
  go,
  jest,
  vitest,
  mocha,
  'node-test': nodeTest,
  playwright,
  nextest,
  maven,
  gradle,
}

export const titleOf = (runner: RunnerName): string => DRIVERS[runner].title
