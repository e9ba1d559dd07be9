import { join } from 'node:path'
import type { Run } from '../jest-like/run.ts'
import { Selection } from '../jest-like/selection.ts'
import { wrap } from '../jest-like/wrap.ts'
import { EVERYTHING, type Orders } from '../protocol.ts'
import { companyOf } from './company.ts'
import { placeIn, type VitestMemo } from './files.ts'
import type { Specification, Vitest } from './types.ts'

interface Rerun {
  run: Run<VitestMemo>
  vitest: Vitest
  scratch: string
}

function configure({ run, vitest, scratch }: Rerun): void {
  for (const { config } of [vitest, ...vitest.projects]) {
    config.bail = 0
    config.sequence.seed = run.memo.seed ?? config.sequence.seed
    config.snapshotOptions.updateSnapshot = 'none'
    config.attachmentsDir = join(scratch, 'attachments')
    config.coverage.reportsDirectory = join(scratch, 'coverage')
    config.coverage.reporter = []
  }
  const { cache, config } = vitest
  Object.assign(config.coverage.thresholds ?? {}, { autoUpdate: false })
  if (cache._update) cache._update = () => {}
  else if (cache.results) cache.results.writeToCache = () => {}
}

/** Narrows the run to what Gate ordered. */
export function obey(orders: Orders, rerun: Rerun): void {
  const { run, vitest } = rerun
  const { config } = vitest
  const placeOf = (file: Specification) => placeIn(vitest, file)
  const asRegExp = (pattern: string) => new RegExp(pattern, config.testNamePattern?.flags)
  configure(rerun)
  // The orders name files of this shard only. Until version 5, Vitest would take a share of those.
  if (orders.scope !== 'rest' || !orders.unfinished.includes(EVERYTHING)) config.shard = undefined

  // It gets what the user's filters leave, before any project's global set-up.
  wrap(vitest, 'runFiles', (runFiles, [files, ...rest]) => {
    const selection = (run.selection = new Selection(orders, files.map(placeOf), config.testNamePattern?.source))
    const needsCompany = orders.scope === 'company' || orders.scope === 'rest'
    const wanted = needsCompany ? files.filter((file) => selection.holdsWanted(placeOf(file))) : []
    const company = companyOf(wanted, files, run.memo.order ?? [])
    const chosen = [...new Set([...company, ...files.filter((file) => selection.loads(placeOf(file)))])]

    vitest.setGlobalTestNamePattern(asRegExp(selection.pattern))
    for (const file of chosen) file.testNamePattern = asRegExp(selection.patternFor(placeOf(file)))
    // The first run has changed the timings and results by which Vitest sorts.
    if (company.length > 0)
      wrap(config.sequence.sequencer.prototype, 'sort', async (_, [some]) =>
        chosen.filter((file) => some.includes(file)),
      )
    return runFiles(chosen, ...rest)
  })
}
