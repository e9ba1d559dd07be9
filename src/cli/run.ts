import { notRunTest } from '../history/absent.ts'
import { isFailure } from '../model/attempts.ts'
import { Misuse } from '../model/problem.ts'
import { decided } from '../model/result.ts'
import { isCalled, testKey } from '../model/test.ts'
import { judgeAndPrint } from './judge.ts'
import { keepLastRun, type LastRun, readLastRun } from './last-run.ts'
import { settingsFrom, type Typed } from './options.ts'
import { printAside } from './output.ts'

function testsOf({ result, tests }: Awaited<ReturnType<typeof judgeAndPrint>>): LastRun['tests'] {
  const parents = new Set(decided(result, 'parent').map(({ row }) => row))
  return tests.map(({ suite, name, rawName, outcome, group }, row) => {
    const needsRerun = (isFailure(outcome) || outcome === 'not-run') && !parents.has(row)
    return { suite, name, rawName, file: group.file, needsRerun: needsRerun || undefined }
  })
}

export async function run(argv: string[], typed: Typed): Promise<void> {
  const settings = settingsFrom(typed, argv)
  const judged = await judgeAndPrint(settings, typed)
  // A rerun writes none of the full run's files.
  const { redact = '', record, json, dashboard, 'sphere-report': sphere, ...kept } = typed
  const options = { ...kept, 'working-directory': settings.pipeline.reading.workingDirectory }
  const isGo = judged.tests.every(({ group }) => group.isGoPackage)
  keepLastRun(typed, { argv, options, isGo, isDriven: judged.isDriven, redact, tests: testsOf(judged) })
}

function chosenOf({ tests }: LastRun, names: string[], takesFailed: boolean): LastRun['tests'] {
  const isNamed = (test: (typeof tests)[0], name: string) => isCalled(test, name) || test.rawName === name
  const unknown = names.find((name) => !tests.some((test) => isNamed(test, name)))
  if (unknown !== undefined)
    throw new Misuse(
      `The last run reported no test "${unknown}". Give its name bare, as suite.name or as its runner prints it.`,
    )
  return tests.filter((test) => (takesFailed && test.needsRerun) || names.some((name) => isNamed(test, name)))
}

export async function rerun(names: string[], typed: Typed): Promise<void> {
  const last = readLastRun(typed)
  const chosen = chosenOf(last, names, typed.failed !== undefined || names.length === 0)
  if (chosen.length === 0) return printAside('No test of the last run is still failing.\n')

  const redact = [last.redact, typed.redact].filter(Boolean).join('\n')
  // A chosen test that the command leaves out has not passed.
  const options = { ...last.options, ...typed, redact, partial: 'true', 'fail-on-not-run': 'true' }
  const settings = settingsFrom(options, last.argv)
  const { source, reading } = settings.pipeline
  if (source.kind !== 'command') throw new Misuse('The last run had no command.')
  const group = { name: '', isGoPackage: last.isGo }
  const asReported = ({ suite, name, rawName }: LastRun['tests'][0]) => ({
    suite,
    name: reading.redactor.cleanName(rawName ?? name),
  })
  const wanted = chosen.map((test) => ({
    ...notRunTest({ ...asReported(test), group: { ...group, file: test.file } }),
    rawName: test.rawName,
  }))
  const pipeline = {
    ...settings.pipeline,
    source: {
      kind: 'rerun',
      tests: source.tests,
      how: source.selector ?? (last.isDriven ? 'driven' : undefined),
      wanted,
    } as const,
  }
  const judged = await judgeAndPrint({ ...settings, pipeline }, options)

  const ran = testsOf(judged).filter((_, row) => !/skipped|not-run/.test(judged.tests[row]?.outcome ?? ''))
  const failing = new Set(ran.filter(({ needsRerun }) => needsRerun).map(testKey))
  const answered = new Set(ran.map(testKey))
  const tests = last.tests.map((test) => {
    const key = testKey(asReported(test))
    return answered.has(key) ? { ...test, needsRerun: failing.has(key) || undefined } : test
  })
  keepLastRun(typed, { ...last, tests })
}
