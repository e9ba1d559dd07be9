import { failedAttempts } from '../model/attempts.ts'
import type { BlockReason, Entry, Sighting } from '../model/decision.ts'
import type { JobResult, JudgedTest } from '../model/result.ts'
import { clip, count, shortCommit, someOf } from '../model/words.ts'

const NAMESAKE_HINT = 'A later test of the same name passed; if that was a retry, set duplicate-names to retries.'

function whyItBlocks(because: BlockReason, list: string): string {
  const at = ({ line }: Entry) => `(${list}, line ${line})`
  switch (because.kind) {
    case 'load-error':
      return 'A file failed to load, so its tests never ran. Nothing forgives that.'
    case 'list-unreadable':
      return `Nothing is forgiven while ${list} cannot be read.`
    case 'entry-not-started':
      return `Its quarantine does not start until ${because.entry.start} ${at(because.entry)}.`
    case 'entry-ended':
      return `Its quarantine ended on ${because.entry.end} ${at(because.entry)}.`
    case 'newly-listed':
      return `This change quarantines it ${at(because.entry)}, and fail-on-silenced is set.`
    case 'never-quarantine':
      return `History never forgives it: never_quarantine says so ${at(because.entry)}.`
    case 'auto-quarantine-off':
      return 'Not on the quarantine list, and auto-quarantine is off.'
    case 'shared-history':
      return 'History forgives nothing while several jobs share it. Give each a name.'
    case 'no-history':
      return 'Not on the quarantine list, and there is no history to show it flaky.'
    case 'new-test':
      return 'The default branch has never run this test, so it is no known flake.'
    case 'never-flaked':
      return 'Not a known flake: the default branch has never shown it failing by chance.'
    case 'another-way':
      return `${because.isKnownFlaky ? 'Known flaky' : 'It failed once before'}, but it has never failed this way.`
    case 'one-episode':
      return `Failed this way only once, at ${shortCommit(because.commit)}, and the next commit may have fixed it.`
    case 'keeps-failing':
      return `A known flake, but it has now failed ${because.attempts} times in a row, which is a break.`
    case 'fails-first':
      return `Its first attempt has now failed in ${because.runs} runs in a row, which is a break, whatever a retry does.`
    case 'files-changed':
      return `A known flake, but ${someOf(because.files, 3)} changed since the default branch last passed it. Run it again: a pass lets it through.`
    case 'needs-company':
      return 'It passes alone, and fails again after the tests that ran before it. Look for state that one of them leaves behind.'
    case 'made-flaky': {
      const { runs, failures } = because.past
      const before =
        runs > 0 ? `against ${failures} of its last ${count(runs, 'run')} on the default branch` : 'and it is new'
      return `This change made it flaky: it failed ${because.failures} of ${count(because.repeats, 'further attempt')}, ${before}.`
    }
    case 'mixed':
      return `This change adds a flaky test: it failed ${because.failures} of ${count(because.repeats, 'further attempt')}.`
    case 'storm':
      return `A known flake, but ${because.flakes} of them failed at once, and so many are a break.`
  }
}

function whyItIsAFlake(proof: Sighting[]): string {
  const [latest, earlier] = proof.toReversed()
  const commit = shortCommit(latest?.commit ?? '')
  if (latest?.kind === 'recovery') return `Failed this way and passed on a retry at ${commit}.`
  if (latest?.kind !== 'short-episode') return `Failed this way and passed on the same commit, ${commit}.`
  return `Failed this way at ${shortCommit(earlier?.commit ?? '')} and at ${commit}, and each time passed again within two runs.`
}

/** One sentence that a developer can check. */
export function reasonOf({ decision, attempts, namesakePassed }: JudgedTest, { quarantineSource }: JobResult): string {
  switch (decision.kind) {
    case 'recovered':
      return `Passed after ${count(failedAttempts(attempts).length, 'failed attempt')} in this run.`
    case 'parent':
      return 'Failed only through its subtests.'
    case 'flake':
      return whyItIsAFlake(decision.proof)
    case 'listed': {
      const { end, line, meta } = decision.entry
      return `Quarantined${end ? ` until ${end}` : ''} by ${quarantineSource}, line ${line}${meta ? ` (${clip(meta, 200)})` : ''}.`
    }
    case 'blocks':
      return whyItBlocks(decision.because, quarantineSource) + (namesakePassed ? ` ${NAMESAKE_HINT}` : '')
  }
}

/** Answers "was it my change?". */
function blameOf({ precedent, row }: JudgedTest, { tests }: JobResult): string {
  switch (precedent?.kind) {
    case undefined:
      return tests[row]?.change === 'added' ? 'New test.' : ''
    case 'not-failed':
      return "New failure: the default branch's latest run did not fail it."
    case 'failed-otherwise':
      return "New failure: the default branch's latest run failed it in another way."
    case 'forgiven-alike':
      return "The default branch's latest run failed this way too, and forgave it."
    case 'failed':
      return "The default branch's latest run failed it too, perhaps in another way."
    case 'blocked-alike':
      return `Still failing: the default branch fails it too, since ${shortCommit(precedent.since)}.`
  }
}

export const explanationOf = (test: JudgedTest, result: JobResult): string =>
  [blameOf(test, result), reasonOf(test, result)].filter(Boolean).join(' ')
