import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pack } from './history/codec.ts'
import type { History } from './history/history.ts'
import { withRun } from './history/record.ts'
import { attentionOf } from './insights/attention.ts'
import type { DashboardData } from './model/dashboard-data.ts'
import { messageOf, warning } from './model/problem.ts'
import { currentFailures, dashboardPage } from './render/dashboard-page.ts'
import { type Findings, withProblems } from './render/findings.ts'
import { sphereJson } from './render/sphere-json.ts'
import type { Settings } from './settings/settings.ts'
import { toNewRun } from './verdict/new-run.ts'

export function writePieces(path: string, pieces: Iterable<string>): void {
  mkdirSync(dirname(path), { recursive: true })
  const file = openSync(path, 'w')
  try {
    for (const piece of pieces) writeFileSync(file, piece)
  } finally {
    closeSync(file)
  }
}

export function writeDashboard(
  path: string,
  history: History,
  about: Omit<DashboardData, 'history' | 'generatedAt'>,
): void {
  // The bundle's neighbours in dist/.
  const asset = (name: string) => readFileSync(join(__dirname, name), 'utf8')
  const generatedAt = Date.now()
  const data = { ...about, generatedAt, history: Buffer.from(pack(history)).toString('base64') }
  const { troubled } = attentionOf(history, [], false, generatedAt, [])
  writePieces(path, [dashboardPage(data, troubled, { script: asset('dashboard.js'), style: asset('dashboard.css') })])
}

/** Writes the files that the settings ask for. One that cannot be written is a warning, and the verdict stands. */
export function writeRequestedFiles(
  settings: Settings,
  findings: Findings,
  recordedHistory: History,
  title: string,
): Findings {
  const { judgement, origin, dismissals } = findings
  const dashboard = (path: string) => {
    // A run that is not recorded is still shown, as the latest.
    const uid = findings.uid ?? 'current'
    const history = findings.uid
      ? recordedHistory
      : withRun(recordedHistory, toNewRun(judgement, origin, uid, settings.partial))
    writeDashboard(path, history, { title, dismissals, currentUid: uid, failures: currentFailures(judgement) })
  }
  const writers = [
    [settings.sphereReport, (path: string) => writePieces(path, [sphereJson(judgement)])],
    [settings.dashboard, dashboard],
  ] as const
  const problems = writers.flatMap(([path, write]) => {
    try {
      if (path) write(path)
      return []
    } catch (error) {
      return [warning('output', `Cannot write ${path}: ${messageOf(error)}.`)]
    }
  })
  return withProblems(findings, problems)
}
