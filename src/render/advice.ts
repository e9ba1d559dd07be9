import { type Advice, PASSES_TO_RETIRE } from '../model/advice.ts'
import { entryName } from '../model/decision.ts'
import { clip, count, duration, shortCommit } from '../model/words.ts'
import { type Block, list, paragraph, section } from './document.ts'
import { marks, testLabel } from './wording.ts'

const MOST_SHOWN = 5
const MOST_ENTRIES = 20

const ENTRY_WORDS: Record<Advice['entries'][0]['state'], (end: string | undefined) => string> = {
  ended: (end) => `ended on ${end}; remove it or move the date`,
  unmatched: () => 'matches no test of this job',
  'stopped-failing': () => `has passed its last ${PASSES_TO_RETIRE} runs, so the entry can go`,
  'ends-soon': (end) => `expires on ${end}`,
}

/** What the history and the quarantine list call for. What this run found stands open; the rest is folded away. */
export function adviceBlocks(advice: Advice, quarantineSource: string): Block[] {
  const { troubled, slowerThanUsual, newRegressions, entries, knownFlakes } = advice

  const folded: [title: string, items: unknown[], block: Block][] = [
    [
      'Broken or flaky on the default branch lately:',
      troubled,
      list(troubled, MOST_SHOWN, (test) => [
        { code: testLabel(test) },
        ` is ${test.status}: `,
        { code: marks(test.recent) },
      ]),
    ],
    [
      'Known flakes, worst first:',
      knownFlakes,
      list(knownFlakes, 2 * MOST_SHOWN, (test) => [
        { code: testLabel(test) },
        ` failed in ${test.failures} of ${count(test.runs, 'run')}`,
      ]),
    ],
    [
      `In ${quarantineSource}:`,
      entries,
      list(entries, MOST_ENTRIES, ({ entry, state }) => [
        `line ${entry.line}: `,
        { code: clip(entryName(entry), 200) },
        ` ${ENTRY_WORDS[state](entry.end)}`,
      ]),
    ],
  ]
  const blocks = folded.flatMap(([title, items, block]) => (items.length > 0 ? [paragraph(title), block] : []))
  const tally = [
    troubled.length > 0 && count(troubled.length, 'broken or flaky test'),
    knownFlakes.length > 0 && count(knownFlakes.length, 'known flake'),
    entries.length > 0 && count(entries.length, 'quarantine entry', 'quarantine entries'),
  ]

  return [
    ...section('Far slower than usual', [
      list(slowerThanUsual, MOST_SHOWN, (test) => [
        { code: testLabel(test) },
        ` took ${duration(test.ms)}, and usually takes ${duration(test.usualMs)}`,
      ]),
    ]),
    ...section('New duration regressions', [
      list(newRegressions, MOST_SHOWN, (test) => [
        { code: testLabel(test) },
        ` went from ${duration(test.beforeMs)} to ${duration(test.afterMs)} at ${shortCommit(test.commit)}`,
      ]),
    ]),
    ...(blocks.length > 0
      ? [{ kind: 'fold', title: `Needs attention: ${tally.filter(Boolean).join(', ')}`, blocks } as const]
      : []),
  ]
}
