import { emptyHistory, type History } from '../history/history.ts'

export interface Loaded {
  history: History
  /** What went wrong, in sentences. A store's faults never fail a run. */
  warnings: string[]
}

export interface Saved {
  saved: boolean
  warnings: string[]
}

export interface HistoryStore {
  load(): Promise<Loaded>
  /** Saves the loaded history's successor, together with whatever others have saved since. */
  save(history: History): Promise<Saved>
}

/** For a step that may have no history. */
export const noStore = (...warnings: string[]): HistoryStore => ({
  load: async () => ({ history: emptyHistory(), warnings }),
  save: async () => ({ saved: false, warnings: [] }),
})

/** Holds a history between the runs of a replay. */
export class MemoryStore implements HistoryStore {
  history: History

  constructor(history: History) {
    this.history = history
  }

  async load(): Promise<Loaded> {
    return { history: this.history, warnings: [] }
  }

  async save(history: History): Promise<Saved> {
    this.history = history
    return { saved: true, warnings: [] }
  }
}
