import { exactTitle, standsForFile } from '../../hooks/jest-like/titles.ts'
import type { Driver } from './driver.ts'

export const vitest: Driver = {
  title: 'Vitest',
  select: ({ suite, name, file = suite }, scope) => [
    file,
    ...(scope === 'alone' && !standsForFile(name, suite) ? ['-t', exactTitle(name)] : []),
  ],
}
