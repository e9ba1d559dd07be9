import { literally } from '../../hooks/options.ts'
import type { Driver } from './driver.ts'

export const mocha: Driver = {
  title: 'Mocha',
  select: ({ suite, name }, scope) =>
    scope === 'alone' ? ['--grep', `^${literally(`${suite} ${name}`.trim())}$`] : [],
}
