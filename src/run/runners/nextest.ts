import { filtersets } from '../../hooks/nextest/filterset.ts'
import type { Driver } from './driver.ts'

export const nextest: Driver = {
  title: 'nextest',
  standsIn: { programs: ['cargo', 'cargo-nextest'], word: 'nextest' },
  select: (test) => filtersets([test]),
}
