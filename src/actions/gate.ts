import { join } from 'node:path'
import { gate } from '../gate.ts'
import { readContext } from '../github/context.ts'
import { download } from '../github/http.ts'
import { checkNameOf, jobIdOf } from '../github/identity.ts'
import type { Services } from '../github/services.ts'
import { echo, fail, readInput } from '../github/step.ts'
import { openStore } from '../github/store.ts'
import { Misuse, messageOf, type Problem } from '../model/problem.ts'
import { withProblems } from '../model/result.ts'
import { type PublishedCheck, publishCheck } from '../publish/check.ts'
import { tryToWrite, writePieces } from '../publish/files.ts'
import { publishStep } from '../publish/step.ts'
import { openQuarantine } from '../quarantine/load.ts'
import { resultJson } from '../render/result-json.ts'
import { Checkout } from '../repo/checkout.ts'
import { Repository } from '../repo/repository.ts'
import { parseSettings, redactorFor } from '../settings/settings.ts'
import { historyRemarks, whyNotRecorded } from './recording.ts'

async function step(services: Services): Promise<number> {
  const context = readContext()
  const { pipeline, quarantine, naming, keeping, checking, token } = parseSettings(readInput, context.workspace)
  const { workingDirectory, redactor } = pipeline.reading
  const access = { token, owner: context.owner, repo: context.repo }
  const job = jobIdOf(context, naming, (text) => redactor.cleanWithWords(text))
  const target = { name: checkNameOf(job), headSha: context.headSha, runUrl: context.runUrl }
  const checkout = new Checkout(workingDirectory, context.workspace)
  const refusal = context.isDefaultBranchRun ? whyNotRecorded(checkout.head(), context.origin.commit) : undefined

  const records = context.isDefaultBranchRun && !refusal
  const resultFile = join(context.temp, `gate-result-${process.pid}-${Date.now()}.json`)

  let check!: Promise<PublishedCheck>
  let unwritten: Problem[] = []
  const { result } = await gate(pipeline, {
    job,
    origin: context.origin,
    records,
    store: openStore(job.key, keeping, { services, access, defaultBranch: context.defaultBranch, records }),
    repository: new Repository(checkout, workingDirectory, 'committed'),
    openQuarantine: () => openQuarantine(quarantine, { checkout, download, redactor }),
    jobStartMs: context.jobStartMs,
    echo,
    wantsAdvice: true,
    onVerdict: (judged) => {
      check = publishCheck([judged], checking, { services, access, target })
    },
    onResult: (whole) => {
      unwritten = tryToWrite('the result file', () => writePieces(resultFile, resultJson([whole])))
    },
  })

  const fails = result.verdict === 'fail' && !checking.reportOnly
  publishStep([withProblems(result, unwritten)], {
    check: await check,
    remarks: refusal ? [refusal] : historyRemarks(result),
    resultFile: unwritten.length > 0 ? '' : resultFile,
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
