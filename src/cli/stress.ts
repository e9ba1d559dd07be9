import { failuresIn } from '../model/attempts.ts'
import { withoutCommands } from '../model/log.ts'
import type { Place } from '../model/problem.ts'
import { Misuse } from '../model/problem.ts'
import type { Diagnosis } from '../model/sources.ts'
import { hasFailed, type Test } from '../model/test.ts'
import { clip, count } from '../model/words.ts'
import { placeLabel } from '../render/wording.ts'
import type { Repository } from '../repo/repository.ts'
import { Cancelled } from '../run/command.ts'
import { stress as repeat } from '../run/stress.ts'
import { wholeNumber } from '../settings/options.ts'
import { parseOption } from '../settings/settings.ts'
import { type Signature, sameWayAs } from '../signature/matching.ts'
import { signaturesOf } from '../signature/signatures.ts'
import { localProject } from './local.ts'
import { settingsFrom, type Typed } from './options.ts'
import { echoFor, print, printAside, printJson } from './output.ts'

export const TIMES = wholeNumber('How many attempts to make.', 1, 10_000, 50)

/** The failures that the verdict would take for the same. */
interface Way extends Partial<Place> {
  failures: number
  message: string
}

function waysOf(failed: readonly Test[], repository: Repository): Way[] {
  const ways = new Map<Signature, Way>()
  const diagnoses = repository.diagnose(failed)
  for (const test of failed.filter(hasFailed)) {
    const { place, attempts } = diagnoses.get(test) as Diagnosis
    const signature = signaturesOf({ ...test, attempts, place }, repository)[0] as Signature
    const known = [...ways.keys()]
    const first = known.find(sameWayAs(signature, known)) ?? signature
    const way = ways.get(first) ?? { failures: 0, message: failuresIn(attempts)[0]?.message ?? '', ...place }
    ways.set(first, { ...way, failures: way.failures + 1 })
  }
  return [...ways.values()].sort((a, b) => b.failures - a.failures)
}

function textOf({ failures, message, file, line }: Way): string {
  const where = file ? ` at ${placeLabel({ file, line })}` : ''
  return `\n${count(failures, 'time')}${where}:\n${clip(message, 1000).replace(/^/gm, '  ')}\n`
}

export async function stress(name: string, argv: string[], typed: Typed): Promise<void> {
  const times = parseOption('times', TIMES, typed.times)
  const settings = settingsFrom(typed, argv)
  const { source, reading } = settings.pipeline
  if (source.kind !== 'command') throw new Misuse('stress needs a command.')
  const setting = { tests: source.tests, reading, echo: echoFor(typed.json !== undefined) }
  process.exitCode = 1
  const attempts = await repeat(setting, name, times, source.selector).catch((error) => {
    if (!(error instanceof Cancelled)) throw error
  })
  if (!attempts) return

  const failed = attempts.flatMap((results) => results.find(hasFailed) ?? [])
  const signatures = waysOf(failed, localProject(settings).repository)
  if (typed.json) printJson({ test: name, attempts: attempts.length, failures: failed.length, signatures })
  else
    print(
      withoutCommands(
        `\n${name} failed ${failed.length} of ${count(attempts.length, 'attempt')}.\n${signatures.map(textOf).join('')}`,
      ),
    )
  if (attempts.length < times) printAside(`gate: attempt ${attempts.length + 1} gave no result for the test.\n`)
  else if (failed.length === 0) process.exitCode = 0
}
