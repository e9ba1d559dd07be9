import type { KnownGroup } from '../model/sources.ts'
import type { TestName } from '../model/test.ts'

export interface TableData {
  suites: string[]
  names: string[]
  groups: KnownGroup[]
  /** Each test's place in `groups`, as of its latest run. */
  groupIds: number[]
  /** The duration bucket that each test's stored durations are relative to; 0 until it has one. */
  references: number[]
}

export const UNKNOWN = -1
const groupKey = ({ name, isGoPackage, file }: KnownGroup): string => `${isGoPackage}\0${name}\0${file ?? ''}`

/** Every test that a history knows. A test's id is its place here, and in every column. */
export class TestTable {
  readonly data: TableData
  #idsBySuite: Map<string, number[] | Map<string, number>> | undefined
  #groupIds: Map<string, number> | undefined

  constructor(data: TableData = { suites: [], names: [], groups: [], groupIds: [], references: [] }) {
    this.data = data
  }

  get size(): number {
    return this.data.names.length
  }

  nameOf(id: number): TestName {
    return { suite: this.data.suites[id] ?? '', name: this.data.names[id] ?? '' }
  }

  /** Every test, by id. */
  names(): TestName[] {
    return this.data.names.map((_, id) => this.nameOf(id))
  }

  groupOf(id: number): KnownGroup {
    return this.data.groups[this.data.groupIds[id] ?? 0] ?? { name: '', isGoPackage: false }
  }

  /** Tests mostly come in the order of the last run, so the id after the previous one is tried before any lookup. */
  idsOf(tests: readonly TestName[]): Int32Array {
    const { suites, names } = this.data
    const ids = new Int32Array(tests.length)
    let guess = 0
    for (let index = 0; index < tests.length; index++) {
      const test = tests[index] as TestName
      const id = names[guess] === test.name && suites[guess] === test.suite ? guess : this.idOf(test)
      ids[index] = id
      if (id !== UNKNOWN) guess = id + 1
    }
    return ids
  }

  idOf({ suite, name }: TestName): number {
    return this.#namesIn(suite)?.get(name) ?? UNKNOWN
  }

  /** A copy that may be added to. */
  copy(): TestTable {
    const { suites, names, groups, groupIds, references } = this.data
    return new TestTable({
      suites: suites.slice(),
      names: names.slice(),
      groups: groups.slice(),
      groupIds: groupIds.slice(),
      references: references.slice(),
    })
  }

  /** The test's id, which is a new one if it was unknown. */
  intern(test: TestName): number {
    const ids = this.#namesIn(test.suite) ?? new Map<string, number>()
    const known = ids.get(test.name)
    if (known !== undefined) return known
    if (ids.size === 0) this.#idsBySuite?.set(test.suite, ids)
    ids.set(test.name, this.size)
    this.data.suites.push(test.suite)
    this.data.groupIds.push(0)
    this.data.references.push(0)
    return this.data.names.push(test.name) - 1
  }

  internGroup({ name, isGoPackage, file }: KnownGroup): number {
    const group = { name, isGoPackage, file }
    this.#groupIds ??= new Map(this.data.groups.map((known, id) => [groupKey(known), id]))
    const id = this.#groupIds.get(groupKey(group)) ?? this.data.groups.push(group) - 1
    this.#groupIds.set(groupKey(group), id)
    return id
  }

  /** A suite's names are hashed only when one of them is looked up. */
  #namesIn(suite: string): Map<string, number> | undefined {
    if (!this.#idsBySuite) {
      const index = new Map<string, number[]>()
      let ids: number[] = []
      this.data.suites.forEach((name, id, suites) => {
        if (name !== suites[id - 1]) index.set(name, (ids = index.get(name) ?? []))
        ids.push(id)
      })
      this.#idsBySuite = index
    }
    const ids = this.#idsBySuite.get(suite)
    if (!Array.isArray(ids)) return ids
    const byName = new Map(ids.map((id) => [this.data.names[id] ?? '', id]))
    this.#idsBySuite.set(suite, byName)
    return byName
  }
}
