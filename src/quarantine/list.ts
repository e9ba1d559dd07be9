import { append } from '../model/collections.ts'
import { type Entry, entryName } from '../model/decision.ts'
import type { Dismissal } from '../model/run.ts'
import { readingsOf } from '../model/spellings.ts'
import { enclosingNames } from '../model/subtests.ts'
import type { TestName } from '../model/test.ts'
import { fitsPieces } from '../model/wildcards.ts'

export interface Lists {
  quarantined: Entry[]
  never: Entry[]
  dismissed: Dismissal[]
}

export const isListUrl = (source: string): boolean => /^https?:\/\//i.test(source)

export const isInDate = ({ start, end }: Entry, today: string): boolean =>
  !(start && today < start) && !(end && today > end)

export const matchesEverything = (entry: Entry): boolean => /^[*.]*\*[*.]*$/.test(entryName(entry))

/** `*` matches anything. */
const fits = (pattern: string, text: string): boolean =>
  pattern.includes('*') ? fitsPieces(pattern.split('*'), text) : pattern === text

function matches(entry: Entry, suite: string, name: string): boolean {
  if (fits(entry.name, name) && (!entry.classname || fits(entry.classname, suite))) return true
  // Harness joins the two fields. With a wildcard, that would let one suite's entry cover the suites below it.
  const joined = `${suite}.${name}`
  return entry.classname ? entryName(entry) === joined : entry.name.includes('.') && fits(entry.name, joined)
}

/** However an entry is split into its two fields, its name and the test's end in the same word. */
const lastWord = (name: string): string => name.slice(name.lastIndexOf('.') + 1)

/** An entry may name a test as its runner does. Wildcards then count in the test's own name only. */
function spellingsOf(entry: Entry): (Entry & { classname: string })[] {
  return (entry.classname ? [] : readingsOf(entry.name)).flatMap(({ suite, name, hasRows }) =>
    [name, ...(hasRows ? [`${name}[*]`] : [])].map((own) => ({ ...entry, classname: suite, name: own })),
  )
}

/** Entries, indexed so that a long list costs no more per test than a short one. */
export class EntryIndex {
  readonly entries: readonly Entry[]
  readonly #byLastWord = new Map<string, Entry[]>()
  readonly #bySuite = new Map<string, Entry[]>()
  readonly #spelled = new Map<string, { spelled: Entry; entry: Entry }[]>()
  readonly #others: Entry[] = []

  constructor(entries: readonly Entry[]) {
    this.entries = entries

    for (const entry of entries) {
      for (const spelled of spellingsOf(entry)) append(this.#spelled, spelled.classname, { spelled, entry })
      if (!entry.name.includes('*')) append(this.#byLastWord, lastWord(entry.name), entry)
      else if (entry.classname && !entry.classname.includes('*')) append(this.#bySuite, entry.classname, entry)
      else this.#others.push(entry)
    }
  }

  inForce(test: TestName, today: string): Entry | undefined {
    return this.covering(test).find((entry) => isInDate(entry, today))
  }

  /** An entry covers a Go test's subtests too. */
  covering({ suite, name }: TestName): Entry[] {
    if (this.entries.length === 0) return []
    const names = /^(?:Test|Benchmark|Fuzz|Example)\S*\//.test(name) ? [name, ...enclosingNames(name)] : [name]
    const found: Entry[] = []
    for (const candidate of names) {
      for (const entries of [this.#byLastWord.get(lastWord(candidate)), this.#bySuite.get(suite), this.#others]) {
        for (const entry of entries ?? []) if (matches(entry, suite, candidate)) found.push(entry)
      }
      for (const { spelled, entry } of this.#spelled.get(suite) ?? []) {
        if (fits(spelled.name, candidate) && !found.includes(entry)) found.push(entry)
      }
    }
    return found
  }
}

export interface Quarantine {
  /** How messages name the file. */
  source: string
  /** False when the file could not be had. Then nothing is forgiven, since it may have said never to. */
  isKnown: boolean
  listed: EntryIndex
  never: EntryIndex
  dismissed: Dismissal[]
}

export function quarantineOf(source: string, lists: Lists | undefined): Quarantine {
  const { quarantined = [], never = [], dismissed = [] } = lists ?? {}
  return {
    source,
    isKnown: lists !== undefined,
    listed: new EntryIndex(quarantined),
    never: new EntryIndex(never),
    dismissed,
  }
}
