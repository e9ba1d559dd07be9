import { quoteRegExp } from '../../redact/redactor.ts'

/** A line break would spoil a command, and Vitest matches titles joined by ` > ` only since version 5. */
const titlePattern = (name: string): string =>
  quoteRegExp(name)
    .replace(/[^\S ]/g, '\\s')
    .replaceAll(' > ', ' (> )?')

/** Matches, from its start, a full title that is one of these names. Gate trims names. */
export const oneOf = (names: readonly string[]): string => `\\s*(${names.map(titlePattern).join('|')})\\s*$`

export const exactTitle = (name: string): string => `^${oneOf([name])}`

/** The result of a file that did not load is named after it. */
export const standsForFile = (name: string, suite: string): boolean => `/${suite}`.endsWith(`/${name}`)
