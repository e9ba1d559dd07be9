import type { RunnerName } from '../../hooks/protocol.ts'
import type { Driver } from './driver.ts'
import { go } from './go.ts'
import { pytest } from './pytest.ts'

export const DRIVERS: Partial<Record<RunnerName, Driver>> = {
  pytest,
  go,
}

export const titleOf = (runner: RunnerName): string => DRIVERS[runner]?.title ?? runner
