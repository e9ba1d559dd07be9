import type { Run } from '../jest-like/run.ts'
import { type Place, Selection } from '../jest-like/selection.ts'
import { wrap } from '../jest-like/wrap.ts'
import type { Orders } from '../protocol.ts'
import type { GlobalConfig, Load, TestFile } from './types.ts'

interface Rerun {
  run: Run
  own: GlobalConfig
  load: Load
  placeOf(file: TestFile): Place
}

const LEAVING_NO_TRACE = {
  reporters: [],
  coverageReporters: ['none'],
  json: false,
  outputFile: undefined,
  testResultsProcessor: undefined,
  notify: false,
  updateSnapshot: 'none',
} as const

/** The files in their order, with neighbours that have the same pattern together. */
function batches(tests: TestFile[], patternOf: (file: TestFile) => string | undefined) {
  const found: { testNamePattern: string | undefined; files: TestFile[] }[] = []
  for (const file of tests) {
    const testNamePattern = patternOf(file)
    const last = found.at(-1)
    if (last && last.testNamePattern === testNamePattern) last.files.push(file)
    else found.push({ testNamePattern, files: [file] })
  }
  return found
}

/** Narrows the run to what Gate ordered, and gives what changes in the configuration. A test's company is its file. */
export async function obey(orders: Orders, { run, own, load, placeOf }: Rerun): Promise<Partial<GlobalConfig>> {
  // Sorting comes after the user's filters and `--shard`, and before any project's global set-up.
  const { prototype: sequencer } = await load('jest-util').requireOrImportModule(own.testSequencer)
  sequencer.cacheResults = () => {}
  wrap(sequencer, 'sort', async (sort, [tests]) => {
    const selection = (run.selection = new Selection(orders, tests.map(placeOf), own.testNamePattern))
    return (await sort(tests)).filter((file) => selection.loads(placeOf(file)))
  })

  // Jest has one pattern for all files, but a title that is left out of one file must still run in another.
  wrap(load('jest-runner').default.prototype, 'runTests', async (runTests, [tests, ...rest], runner) => {
    const patternOf = (file: TestFile) => run.selection?.patternFor(placeOf(file)) ?? own.testNamePattern
    for (const { testNamePattern, files } of batches(tests, patternOf)) {
      runner._globalConfig = { ...runner._globalConfig, testNamePattern }
      await runTests(files, ...rest)
    }
  })

  return { ...LEAVING_NO_TRACE, bail: 0, passWithNoTests: true, seed: run.memo.seed ?? own.seed }
}
