import { quoteRegExp } from '../../redact/redactor.ts'
import type { Driver } from './driver.ts'

export const mocha: Driver = {
  title: 'Mocha',
  select: ({ suite, name }, scope) =>
    scope === 'alone' ? ['--grep', `^${quoteRegExp(`${suite} ${name}`.trim())}$`] : [],
}
