import type { Annotation } from '../model/check.ts'
import type { Decision } from '../model/decision.ts'
import type { Place } from '../model/problem.ts'
import { decided, type JobResult, type JudgedTest } from '../model/result.ts'
import { clip, number } from '../model/words.ts'
import { forPublishing } from '../redact/publishing.ts'
import { oneLine } from './document.ts'
import { explanationOf } from './reasons.ts'
import { causesFirst, failureText, problemTitle } from './wording.ts'

export interface Annotations {
  shown: Annotation[]
  leftOut: number
}

export const ANNOTATION_BUDGET = 50
const LONGEST_TITLE = 255
const LARGEST_LINE = 2 ** 31 - 1

const at = (place: Place | undefined) => ({
  path: place?.file ?? '.github',
  line: Math.min(place?.line ?? 1, LARGEST_LINE),
})

function annotate({ test, result }: { test: JudgedTest; result: JobResult }): Annotation {
  const blocks = test.decision.kind === 'blocks'
  const suite = test.name.includes(test.suite) ? '' : ` (${test.suite})`
  const reproduce = blocks && test.reproduce ? `\nReproduce: ${clip(test.reproduce.published, 4000)}` : ''
  return {
    level: blocks ? 'failure' : 'warning',
    ...at(test.place),
    title: clip(forPublishing(clip(oneLine(`${blocks ? '' : 'Forgiven: '}${test.name}${suite}`), 4000)), LONGEST_TITLE),
    message: forPublishing(`${failureText(test)}\n\n${explanationOf(test, result)}${reproduce}`),
  }
}

/** Problems and blocking failures, then forgiven ones, as far as each budget and `total` allow. */
export function annotationsOf(
  results: readonly JobResult[],
  total: number,
  eachLevel = { failure: total, warning: total },
): Annotations {
  const problems = results.flatMap((result) => result.problems).filter(({ blocks }) => blocks)
  const having = (...kinds: Decision['kind'][]) =>
    results.flatMap((result) => decided(result, ...kinds).map((test) => ({ test, result, cause: test.cause })))
  const [blocking, forgiven] = [having('blocks'), having('listed', 'flake')]
  // However many problems there are, failed tests keep half the room.
  const problemRoom = Math.max(Math.ceil(eachLevel.failure / 2), eachLevel.failure - blocking.length)
  const shown = problems.slice(0, problemRoom).map((problem): Annotation => {
    const message = forPublishing(clip(problem.message, 4000))
    return { level: 'failure', ...at(problem.place), title: problemTitle(problem), message }
  })
  const add = (failures: typeof blocking, room: number) =>
    shown.push(...causesFirst(failures, room).slice(0, room).map(annotate))
  add(blocking, eachLevel.failure - shown.length)
  add(forgiven, Math.min(eachLevel.warning, total - shown.length))
  return { shown, leftOut: problems.length + blocking.length + forgiven.length - shown.length }
}

export const leftOutRemarks = ({ leftOut }: Annotations): string[] =>
  leftOut > 0
    ? [
        `${number(leftOut)} more ${leftOut === 1 ? 'has' : 'have'} no annotation: left out to stay within GitHub's limit.`,
      ]
    : []
