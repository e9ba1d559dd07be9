import { resolve } from 'node:path'
import type { History } from '../history/history.ts'
import { compareAround, placeOfCommit } from '../insights/compare.ts'
import { historyOfTest } from '../insights/results.ts'
import { PERIODS } from '../insights/runs.ts'
import { statsOf } from '../insights/stats.ts'
import { Misuse, messageOf } from '../model/problem.ts'
import { fullName, isCalled } from '../model/test.ts'
import { someOf } from '../model/words.ts'
import { writeDashboard } from '../publish/dashboard.ts'
import { comparisonText } from '../render/comparison-text.ts'
import { historyText } from '../render/history-text.ts'
import { statsText } from '../render/stats-text.ts'
import { choice, wholeNumber } from '../settings/options.ts'
import { parseOption } from '../settings/settings.ts'
import { historyFolder, localProject, localStore } from './local.ts'
import { settingsFrom, type Typed } from './options.ts'
import { paint, print, printAside, printJson } from './output.ts'

export const DAYS = choice('The period: 7, 30 or 90 days.', PERIODS.map(String), '30')
export const RUNS = wholeNumber('How many runs to take on each side.', 1, 1000, 20)

const periodOf = (typed: Typed) => ({ days: Number(parseOption('days', DAYS, typed.days)), end: Date.now() })

async function recordedHistory(typed: Typed): Promise<History> {
  const { history, warnings } = await localStore(typed).load()
  for (const warning of warnings) printAside(`gate: ${warning}\n`)
  if (history.runs.length === 0) {
    printAside(
      `gate: no runs are recorded in ${historyFolder(typed)}. Record some with "gate check --record" or "gate replay".\n`,
    )
  }
  return history
}

async function about(typed: Typed) {
  const { job, openQuarantine } = localProject(settingsFrom(typed))
  const loaded = await (await openQuarantine())(false)
  for (const { message, blocks } of loaded.problems) {
    if (blocks) throw new Misuse(message)
    printAside(`gate: ${message}\n`)
  }
  return { title: job.name, dismissals: loaded.quarantine.dismissed }
}

export async function stats(typed: Typed): Promise<void> {
  const result = statsOf(await recordedHistory(typed), periodOf(typed), (await about(typed)).dismissals)
  if (typed.json) printJson(result)
  else print(statsText(result, paint))
}

export async function testHistory(name: string, typed: Typed): Promise<void> {
  const history = await recordedHistory(typed)
  const tests = history.tests.names().map((test, id) => ({ id, ...test }))
  const [test, ...namesakes] = tests.filter((candidate) => isCalled(candidate, name))
  if (!test) {
    const similar = tests.map(fullName).filter((full) => full.toLowerCase().includes(name.toLowerCase()))
    throw new Misuse(`The history has no test "${name}".${similar.length > 0 ? ` Similar: ${someOf(similar, 5)}` : ''}`)
  }
  if (namesakes.length > 0) {
    const choices = [test, ...namesakes].map(({ suite }) => `${suite}.${name}`)
    throw new Misuse(`Several suites have a test "${name}". Give one of: ${someOf(choices, 10)}`)
  }
  const result = historyOfTest(history, periodOf(typed), test.id)
  if (typed.json) printJson(result)
  else print(historyText(result, paint))
}

export async function compare(commit: string, typed: Typed): Promise<void> {
  const history = await recordedHistory(typed)
  const result = compareAround(history, placeOfCommit(history, commit), parseOption('runs', RUNS, typed.runs))
  if (typed.json) printJson(result)
  else print(comparisonText(result, typed.all !== undefined, paint))
}

export async function dashboard(file: string, typed: Typed): Promise<void> {
  const [history, project] = [await recordedHistory(typed), await about(typed)]
  try {
    writeDashboard(resolve(file), history, { ...project, currentUid: undefined, failures: [] })
  } catch (error) {
    throw new Misuse(`Cannot write ${file}: ${messageOf(error)}`)
  }
  print(`Wrote ${file}\n`)
}
