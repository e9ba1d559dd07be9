import type { Annotation } from '../model/check.ts'
import type { JudgedTest, Judgement } from '../model/judgement.ts'
import type { Place } from '../model/problem.ts'
import { clip } from '../model/words.ts'
import { maskRandomStrings } from '../redact/random-strings.ts'
import { oneLine } from './document.ts'
import { causesFirst, changeOf, failureText, problemTitle, withKind } from './wording.ts'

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

function annotate(failure: JudgedTest): Annotation {
  const { test, decision, place } = failure
  const blocks = decision.kind === 'blocks'
  const suite = test.name.includes(test.suite) ? '' : ` (${test.suite})`
  const verdict = [changeOf(failure), decision.reason].filter(Boolean).join(' ')
  return {
    level: blocks ? 'failure' : 'warning',
    ...at(place),
    title: maskRandomStrings(clip(oneLine(`${blocks ? '' : 'Forgiven: '}${test.name}${suite}`), LONGEST_TITLE)),
    message: maskRandomStrings(`${failureText(failure)}\n\n${verdict}`),
  }
}

/** Problems and blocking failures, then forgiven ones, as far as each budget and `total` allow. */
export function annotationsOf(
  judgement: Judgement,
  total: number,
  eachLevel = { failure: total, warning: total },
): Annotations {
  const problems = judgement.problems.filter(({ blocks }) => blocks)
  const [blocking, forgiven] = [withKind(judgement, 'blocks'), withKind(judgement, 'listed', 'flake')]
  // However many problems there are, failed tests keep half the room.
  const problemRoom = Math.max(Math.ceil(eachLevel.failure / 2), eachLevel.failure - blocking.length)
  const shown = problems.slice(0, problemRoom).map((problem): Annotation => {
    const message = maskRandomStrings(clip(problem.message, 4000))
    return { level: 'failure', ...at(problem.place), title: problemTitle(problem), message }
  })
  const add = (failures: JudgedTest[], room: number) =>
    shown.push(...causesFirst(failures, room).slice(0, room).map(annotate))
  add(blocking, eachLevel.failure - shown.length)
  add(forgiven, Math.min(eachLevel.warning, total - shown.length))
  return { shown, leftOut: problems.length + blocking.length + forgiven.length - shown.length }
}
