import type { Environment } from '../../hooks/environment.ts'
import type { Named } from '../../hooks/protocol.ts'

/** What Gate knows of a runner from outside. The code that lives inside it is in `hooks/`, under the same name. */
export interface Driver {
  /** As people call it. */
  title: string
  /**
   * The programs that its hook stands in for, be they on the PATH or named by a path, as `./mvnw` is.
   * With a `word`, only when that is one of the arguments.
   */
  standsIn?: { programs: string[]; word?: string }
  /** The variables that make the runner load its hook. */
  attach?(env: Environment): Environment
  /** It is the entry that stands for a suite's failed set-up, and is absent when that works. */
  isSetUp?(test: Named): boolean
  /** What follows the runner's `command` to run this test, alone or in its company. `file` is from where the runner starts. */
  select(test: Named, scope: 'alone' | 'company'): string[]
}
