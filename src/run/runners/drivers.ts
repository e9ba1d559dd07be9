import type { RunnerName } from '../../hooks/protocol.ts'
import type { Driver } from './driver.ts'
import { go } from './go.ts'
import { jest } from './jest.ts'
import { pytest } from './pytest.ts'
import { vitest } from './vitest.ts'

export const DRIVERS: Partial<Record<RunnerName, Driver>> = {
  pytest,
  go,
  jest,
  vitest,
}

export const titleOf = (runner: RunnerName): string => DRIVERS[runner]?.title ?? runner
