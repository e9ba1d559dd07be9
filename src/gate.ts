import { randomBytes } from 'node:crypto'
import { collect, type Source } from './collect.ts'
import type { History } from './history/history.ts'
import { withRun } from './history/record.ts'
import { attentionOf } from './insights/attention.ts'
import type { Locator } from './locate/locator.ts'
import { suitesInCheckout } from './locate/suites.ts'
import { type Problem, warning } from './model/problem.ts'
import type { KnownSuite, Origin } from './model/run.ts'
import type { LoadedQuarantine } from './quarantine/load.ts'
import { type Findings, withProblems } from './render/findings.ts'
import type { Settings } from './settings/settings.ts'
import type { HistoryStore } from './store/store.ts'
import { judge } from './verdict/judge.ts'
import { toNewRun } from './verdict/new-run.ts'
import { upkeepOf } from './verdict/upkeep.ts'

export interface World extends Source {
  store: HistoryStore
  locator: Locator
  quarantine(): Promise<LoadedQuarantine>
  origin: Origin
  records: boolean
}

export interface Gated {
  /** The verdict, which need not wait for the history to be saved. */
  findings: Findings
  /** With this run in it, if it is one to record. */
  history: History
  /** The findings, once that is done. */
  recorded: Promise<Findings>
}

const historyWarning = (message: string): Problem => warning('history', message)

/** Read, judge, record. Publishing is the caller's. */
export async function gate(settings: Settings, world: World): Promise<Gated> {
  const { store, locator } = world
  const loading = store.load()
  const { quarantine, problems } = await world.quarantine()
  const run = await collect(
    settings,
    world,
    loading.then(({ history }) => history),
  )
  const diagnoses = locator.diagnose(run)
  const { history: before, warnings } = await loading
  run.problems.push(...problems, ...warnings.map(historyWarning))

  const origin = { ...world.origin, wallMs: run.wallMs ?? world.origin.wallMs }
  const records = world.records && run.exit !== 'cancelled' && run.exit !== 'skipped'
  const inCheckout = (suites: KnownSuite[]) => suitesInCheckout(suites, locator.paths)
  const judgement = judge({ run, diagnoses, history: before, quarantine, rules: settings, origin, records, inCheckout })

  const uid = records ? randomBytes(6).toString('base64url') : undefined
  const history = uid ? withRun(before, toNewRun(judgement, origin, uid, settings.partial)) : before
  const findings: Findings = {
    judgement,
    origin,
    notes: run.notes,
    uid,
    saved: false,
    quarantineSource: quarantine.source,
    dismissals: quarantine.dismissed,
    upkeep: () => upkeepOf(judgement, quarantine, before, settings.partial, origin.time),
    attention: () => attentionOf(history, judgement.tests, records, origin.time, quarantine.dismissed),
  }
  const saving = records ? store.save(history) : Promise.resolve({ saved: false, warnings: [] })
  const recorded = saving.then((result) => ({
    ...withProblems(findings, result.warnings.map(historyWarning)),
    saved: result.saved,
  }))
  return { findings, history, recorded }
}
