import { exactTitle, standsForFile } from '../../hooks/jest-like/titles.ts'
import type { Driver } from './driver.ts'

export const jest: Driver = {
  title: 'Jest',
  select: ({ suite, name, file = suite }, scope) => [
    '--runTestsByPath',
    file,
    ...(scope === 'alone' && !standsForFile(name, suite) ? ['-t', exactTitle(name)] : []),
  ],
}
