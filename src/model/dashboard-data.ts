import type { Dismissal } from './run.ts'
import type { TestName } from './test.ts'

/** What a dashboard page carries. */
export interface DashboardData {
  title: string
  generatedAt: number
  /** The packed history, in base64. */
  history: string
  dismissals: Dismissal[]
  /** The run that wrote the page, whose failures alone come with their whole text. */
  currentUid: string | undefined
  failures: (TestName & { text: string; reason: string; stdout: string; stderr: string })[]
}
