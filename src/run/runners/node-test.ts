import { quoteRegExp } from '../../redact/redactor.ts'
import type { Driver } from './driver.ts'

export const nodeTest: Driver = {
  title: 'node:test',
  standsIn: { programs: ['node'], word: '--test' },
  select: ({ name, file }, scope) => [
    // A script that declares no test is one itself, named by its path.
    ...(scope === 'alone' && !(file && name.endsWith(file)) ? [`--test-name-pattern=^${quoteRegExp(name)}$`] : []),
    ...(file ? [file] : []),
  ],
}
