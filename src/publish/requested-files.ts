import type { History } from '../history/history.ts'
import type { Problem } from '../model/problem.ts'
import type { JobResult } from '../model/result.ts'
import type { Dismissal } from '../model/run.ts'
import { currentFailures } from '../render/dashboard-page.ts'
import { sphereJson } from '../render/sphere-json.ts'
import { writeDashboard } from './dashboard.ts'
import { tryToWrite, writePieces } from './files.ts'

/** Absolute paths, or empty for a file that is not wanted. */
export interface RequestedFiles {
  sphereReport: string
  dashboard: string
  dashboardOutput: boolean
}

/** What a dashboard shows beside the result. The history has this run in it, recorded or not. */
export interface Background {
  history: History
  currentUid: string
  dismissals: Dismissal[]
}

export function writeRequestedFiles(
  files: RequestedFiles,
  result: JobResult,
  { history, ...about }: Background,
): Problem[] {
  const { sphereReport, dashboard, dashboardOutput } = files
  const writeSphere = () => writePieces(sphereReport, [sphereJson([result])])
  const writePage = () => {
    writeDashboard(dashboard, history, {
      ...about,
      title: result.job.name,
      failures: currentFailures(result, dashboardOutput),
    })
  }
  return [
    ...(sphereReport ? tryToWrite(sphereReport, writeSphere) : []),
    ...(dashboard ? tryToWrite(dashboard, writePage) : []),
  ]
}
