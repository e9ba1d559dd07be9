import { quoteRegExp } from '../../redact/redactor.ts'
import type { Driver } from './driver.ts'

/** `--grep` reads the project, the file and the titles, each of which may be followed by its tags. */
const titlePattern = (name: string): string => ` ${name.split(' › ').map(quoteRegExp).join('( @\\S+)* ')}( @|$)`

export const playwright: Driver = {
  title: 'Playwright',
  select: ({ name, file }, scope) => (scope === 'alone' ? [...(file ? [file] : []), '--grep', titlePattern(name)] : []),
}
