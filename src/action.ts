import { join } from 'node:path'
import { writePieces, writeRequestedFiles } from './files.ts'
import { gate } from './gate.ts'
import { readContext } from './github/context.ts'
import { historyRemarks, openStore } from './github/history-store.ts'
import { download } from './github/http.ts'
import { identityOf } from './github/identity.ts'
import { publishCheck, publishStep } from './github/publish.ts'
import type { Services } from './github/services.ts'
import { echo, fail, readInput } from './github/step.ts'
import { Misuse, messageOf } from './model/problem.ts'
import { resultJson } from './render/result-json.ts'
import { parseSettings, redactorFor } from './settings/settings.ts'
import { surroundingsOf } from './surroundings.ts'

async function step(services: Services): Promise<number> {
  const context = readContext()
  const settings = parseSettings(readInput, context.workspace)
  const identity = identityOf(context, settings, (text) => settings.redactor.clean(text))
  const store = openStore(identity.history, settings.historyDir, services)
  const { checkout, ...surroundings } = surroundingsOf(settings, download, context.workspace)
  const head = context.isDefaultBranchRun ? checkout.head() : undefined
  const otherCommit = head === context.origin.commit ? undefined : head
  const records = context.isDefaultBranchRun && !otherCommit

  const gated = await gate(settings, { ...context, ...surroundings, store, records, echo })
  const check = publishCheck(gated.findings, { ...settings, ...identity, context, services })
  const findings = writeRequestedFiles(
    settings,
    await gated.recorded,
    gated.history,
    identity.checkName.replace('Gate / ', ''),
  )
  const resultFile = join(context.temp, `gate-result-${process.pid}-${Date.now()}.json`)
  writePieces(resultFile, resultJson(findings))

  const fails = findings.judgement.verdict === 'fail' && !settings.reportOnly
  publishStep(findings, await check, {
    remarks: historyRemarks(findings, identity.history, otherCommit),
    resultFile,
    fails,
  })
  return fails ? 1 : 0
}

function crash(error: unknown): number {
  const message = error instanceof Misuse ? error.message : `Gate failed: ${(error as Error).stack ?? messageOf(error)}`
  fail(redactorFor(readInput('token') ?? '', readInput('redact') ?? '').clean(message))
  return 1
}

/** Gives the step's exit code. */
export const runAction = (services: Services): Promise<number> => step(services).catch(crash)
