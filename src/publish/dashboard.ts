import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pack } from '../history/codec.ts'
import type { History } from '../history/history.ts'
import { attentionOf } from '../insights/attention.ts'
import type { DashboardData } from '../model/dashboard-data.ts'
import { dashboardPage } from '../render/dashboard-page.ts'
import { writePieces } from './files.ts'

export function writeDashboard(
  path: string,
  history: History,
  about: Omit<DashboardData, 'history' | 'generatedAt'>,
): void {
  // The bundle's neighbours in dist/.
  const asset = (name: string) => readFileSync(join(__dirname, name), 'utf8')
  const generatedAt = Date.now()
  // No view shows these, and the list may have come from a private URL.
  const runs = history.runs.map(({ blobs, list, ...run }) => run)
  const data = { ...about, generatedAt, history: Buffer.from(pack({ ...history, runs })).toString('base64') }
  const { troubled } = attentionOf(history, [], false, generatedAt, [])
  writePieces(path, [dashboardPage(data, troubled, { script: asset('dashboard.js'), style: asset('dashboard.css') })])
}
