import { basename } from 'node:path'
import { writeRequestedFiles } from '../files.ts'
import { gate } from '../gate.ts'
import type { Judgement } from '../model/judgement.ts'
import { reportOf } from '../render/report.ts'
import { resultJson } from '../render/result-json.ts'
import { toTerminal, withoutCommands } from '../render/terminal.ts'
import type { Selection } from '../rerun/selection.ts'
import type { Settings } from '../settings/settings.ts'
import { localOrigin, localStore, localSurroundings, testedCommit } from './local.ts'
import type { Typed } from './options.ts'
import { paint, print, printAside } from './output.ts'

/** The action's pipeline, with a folder for the cache and the terminal for the check. */
export async function judgeAndPrint(settings: Settings, typed: Typed, selection?: Selection): Promise<Judgement> {
  const { checkout, ...surroundings } = localSurroundings(settings)
  const records = typed.record !== undefined
  const origin = localOrigin(typed.commit ?? (records ? testedCommit(checkout) : ''))
  const echo = typed.json ? printAside : (text: string) => print(withoutCommands(text))
  const gated = await gate(settings, { ...surroundings, store: localStore(typed), origin, records, selection, echo })
  const findings = writeRequestedFiles(settings, await gated.recorded, gated.history, basename(checkout.root))

  if (typed.json) for (const piece of resultJson(findings)) print(piece)
  else
    print(
      toTerminal(
        reportOf(findings, { audience: 'log', remarks: findings.saved ? ['Recorded in the history.'] : [] }),
        paint,
      ),
    )
  process.exitCode = findings.judgement.verdict === 'fail' && !settings.reportOnly ? 1 : 0
  return findings.judgement
}
