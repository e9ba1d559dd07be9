import { outerClass, targetOf } from '../maven/java-names.ts'
import type { Wanted } from '../protocol.ts'

/** Gradle reports Jupiter's display names. Only the default one, a signature, is sure to be that of a method. */
const SIGNATURE = /^[^\s(]+\([\w$.,[\] ]*\)$/

export function classPatterns(test: Wanted): string[] {
  const outer = outerClass(targetOf(test).className ?? '')
  return outer ? [outer, `${outer}$*`] : ['*']
}

/** For `--tests`. It may select a few more. */
export function testPatterns(test: Wanted, isPlatform: boolean): string[] {
  const { className = '*', method } = targetOf(test)
  if (!method || (isPlatform && test.suite !== undefined && !SIGNATURE.test(test.name))) return classPatterns(test)
  return [`${className}.${method}${!isPlatform && test.name.includes('[') ? '*' : ''}`]
}
