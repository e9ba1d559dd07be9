import { isSetUp } from '../../hooks/maven/java-names.ts'
import { mavenPattern } from '../../hooks/maven/patterns.ts'
import type { Named } from '../../hooks/protocol.ts'
import type { Driver } from './driver.ts'

/** Most modules have none of the tests. */
export const selectInMaven = (tests: readonly Named[]): string[] => [
  `-Dtest=${[...new Set(tests.map(mavenPattern))].join(',')}`,
  '-DfailIfNoTests=false',
  '-Dsurefire.failIfNoSpecifiedTests=false',
]

export const maven: Driver = {
  title: 'Maven',
  standsIn: { programs: ['mvn', 'mvnw'] },
  isSetUp,
  select: (test, scope) => ['test', ...(scope === 'alone' ? selectInMaven([test]) : [])],
}
