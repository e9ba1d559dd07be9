import { testPatterns } from '../../hooks/gradle/patterns.ts'
import { isSetUp } from '../../hooks/maven/java-names.ts'
import type { Driver } from './driver.ts'

export const gradle: Driver = {
  title: 'Gradle',
  standsIn: { programs: ['gradle', 'gradlew'] },
  isSetUp,
  select: (test, scope) =>
    scope === 'alone' ? testPatterns(test, true).flatMap((pattern) => ['--tests', pattern]) : [],
}
