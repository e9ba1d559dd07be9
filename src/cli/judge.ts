import { gate } from '../gate.ts'
import { reportOf } from '../render/report.ts'
import { resultJson } from '../render/result-json.ts'
import { toTerminal } from '../render/terminal.ts'
import type { Settings } from '../settings/settings.ts'
import { localOrigin, localProject, localStore, testedCommit } from './local.ts'
import type { Typed } from './options.ts'
import { echoFor, paint, print } from './output.ts'

/** The action's pipeline, with a folder for the cache and the terminal for the check. */
export async function judgeAndPrint(settings: Settings, typed: Typed): ReturnType<typeof gate> {
  const project = localProject(settings, 'edited')
  const records = typed.record !== undefined
  const origin = localOrigin(typed.commit ?? (records ? testedCommit(project.repository.checkout) : ''))
  const echo = echoFor(typed.json !== undefined)
  const judged = await gate(settings.pipeline, {
    ...project,
    store: localStore(typed),
    origin,
    records,
    echo,
  })

  const { result } = judged
  const remarks = result.history.saved ? ['Recorded in the history.'] : []
  if (typed.json) for (const piece of resultJson([result])) print(piece)
  else print(toTerminal(reportOf([result], { audience: 'log', remarks }), paint))
  process.exitCode = result.verdict === 'fail' && !settings.checking.reportOnly ? 1 : 0
  return judged
}
