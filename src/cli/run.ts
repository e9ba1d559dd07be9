import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { writePieces } from '../files.ts'
import type { Judgement } from '../model/judgement.ts'
import { Misuse } from '../model/problem.ts'
import { isCalled, type TestName, testKey } from '../model/test.ts'
import { selectorFor } from '../rerun/selection.ts'
import { judgeAndPrint } from './judge.ts'
import { settingsFrom, type Typed } from './options.ts'
import { printAside } from './output.ts'

interface LastRun {
  argv: string[]
  options: Typed
  isGo: boolean
  tests: (TestName & { needsRerun?: true })[]
}

const lastRunPath = (typed: Typed): string => join(resolve(typed.history ?? '.gate'), 'last-run.json')

function testsOf({ tests, judged }: Judgement): LastRun['tests'] {
  const parents = new Set(judged.filter(({ isParent }) => isParent).map(({ test }) => testKey(test)))
  return tests.map(({ suite, name, outcome }) => {
    const needsRerun = /^(failed|crashed|not-run)$/.test(outcome) && !parents.has(testKey({ suite, name }))
    return needsRerun ? { suite, name, needsRerun } : { suite, name }
  })
}

function readLastRun(typed: Typed): LastRun {
  try {
    return JSON.parse(readFileSync(lastRunPath(typed), 'utf8'))
  } catch {
    throw new Misuse(`There is no run to repeat in ${lastRunPath(typed)}. Start with: gate run -- COMMAND`)
  }
}

export async function run(argv: string[], typed: Typed): Promise<void> {
  const settings = settingsFrom(typed, argv)
  const judgement = await judgeAndPrint(settings, typed)
  // Secrets stay out of the file, and a rerun writes none of the full run's files.
  const { redact, record, json, dashboard, 'sphere-report': sphere, ...kept } = typed
  const options = { ...kept, 'working-directory': settings.workingDirectory }
  const isGo = judgement.tests.every(({ group }) => group.isGoPackage)
  writePieces(lastRunPath(typed), [
    JSON.stringify({ argv, options, isGo, tests: testsOf(judgement) } satisfies LastRun),
  ])
}

export async function rerun(names: string[], typed: Typed): Promise<void> {
  const last = readLastRun(typed)
  const unknown = names.find((name) => !last.tests.some((test) => isCalled(test, name)))
  if (unknown !== undefined)
    throw new Misuse(`The last run reported no test "${unknown}". Give its name, bare or as suite.name.`)
  const takesFailed = typed.failed !== undefined || names.length === 0
  const wanted = last.tests.filter(
    (test) => (takesFailed && test.needsRerun) || names.some((name) => isCalled(test, name)),
  )
  if (wanted.length === 0) return printAside('No test of the last run is still failing.\n')

  const options = { ...last.options, ...typed }
  const settings = settingsFrom({ ...options, retries: '0' }, last.argv)
  const select = selectorFor(settings.selector, last.isGo)
  const judgement = await judgeAndPrint({ ...settings, partial: true }, options, select(wanted, false))

  const results = new Map(
    testsOf({ ...judgement, tests: judgement.tests.filter(({ outcome }) => outcome !== 'skipped') }).map((test) => [
      testKey(test),
      test,
    ]),
  )
  const omitted = wanted.filter((test) => !results.has(testKey(test)))
  if (omitted.length > 0) {
    printAside(`gate: the rerun did not run ${omitted.map(({ name }) => name).join(', ')}.\n`)
    process.exitCode = 1
  }
  writePieces(lastRunPath(typed), [
    JSON.stringify({ ...last, tests: last.tests.map((test) => results.get(testKey(test)) ?? test) }),
  ])
}
