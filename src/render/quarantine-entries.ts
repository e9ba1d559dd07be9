import type { JobResult, JudgedTest } from '../model/result.ts'
import { DAY_MS, isoDay } from '../model/time.ts'
import type { Block } from './document.ts'
import { MOST_LISTED } from './page.ts'

const SUGGESTED_QUARANTINE_DAYS = 14

const isListed = ({ decision }: JudgedTest): boolean =>
  decision.kind === 'blocks' && decision.because.kind === 'newly-listed'

/** Entries for the blocking tests, ready to paste into the quarantine file. */
export function quarantineEntries(blocking: JudgedTest[], { origin, quarantineSource }: JobResult): Block[] {
  const end = isoDay(origin.time + SUGGESTED_QUARANTINE_DAYS * DAY_MS)
  const listable = blocking.filter(
    (test) => test.role !== 'load-error' && !isListed(test) && /[^*.]/.test(test.name) && test.name.length <= 1000,
  )
  // A JSON string is a valid YAML string, whatever it holds.
  const entries = listable.slice(0, MOST_LISTED).map((test) => {
    const fields = [
      test.suite && `classname: ${JSON.stringify(test.suite)}`,
      `name: ${JSON.stringify(test.name)}`,
      `end_date: ${end}`,
    ]
    return `  - ${fields.filter(Boolean).join('\n    ')}`
  })
  if (entries.length === 0) return []
  const text = ['quarantine_tests:', ...new Set(entries)].join('\n')
  return [
    {
      kind: 'fold',
      title: `Not caused by your change? Entries for ${quarantineSource}`,
      blocks: [{ kind: 'code', language: 'yaml', text }],
    },
  ]
}
