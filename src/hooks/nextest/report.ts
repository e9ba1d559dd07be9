import { cpSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { chunksOf } from '../../reports/chunks.ts'
import { xmlReader } from '../../reports/xml.ts'
import type { Named } from '../protocol.ts'

const modified = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs
const copy = (from: string, to: string) => cpSync(from, to, { preserveTimestamps: true })

const SUITES = /(?<=<testsuites [^>]*>).*(?=<\/testsuites>)/s
const COUNT = / (tests|failures|errors)="(\d+)"/g

/** Adds the suites of a later report to a first one, and to the counts of its root. */
function joined(first: string, later: string): string {
  const rootOf = (xml: string) => /<testsuites [^>]*>/.exec(xml)?.[0] ?? ''
  const more = new Map(Array.from(rootOf(later).matchAll(COUNT), ([, name, count]) => [name, Number(count)]))
  const root = rootOf(first).replace(COUNT, (_, name, count) => ` ${name}="${Number(count) + (more.get(name) ?? 0)}"`)
  return first
    .replace(rootOf(first), () => root)
    .replace(SUITES, (suites) => suites.trimEnd() + (SUITES.exec(later)?.[0] ?? '\n'))
}

/** The JUnit report of one run. nextest writes only one, and a path of the project's wins over Gate's. */
export class Report {
  /** Asks for a report, below the project's own configuration. */
  readonly option: string
  readonly #own: string
  readonly #backup: (index: number) => string
  readonly #projects: { path: string; before: number | undefined }[]

  constructor(scratch: string, projectPaths: string[]) {
    const config = join(scratch, 'nextest.toml')
    this.#own = join(scratch, 'junit.xml')
    this.#backup = (index) => join(scratch, `first-${index}.xml`)
    this.#projects = projectPaths.map((path) => ({ path, before: modified(path) }))
    writeFileSync(config, `[profile.default.junit]\npath = ${JSON.stringify(this.#own)}\n`)
    this.option = `--tool-config-file=gate:${config}`
  }

  /** Undefined if the run wrote none. */
  written(): string | undefined {
    return existsSync(this.#own)
      ? this.#own
      : this.#projects.find(({ path, before }) => modified(path) !== before)?.path
  }

  /** Makes a run that leaves the project's report as it was, or only adds to it. */
  async sparing<T>(how: 'unchanged' | 'added-to', run: () => Promise<T>): Promise<T> {
    this.#projects.forEach(({ path, before }, index) => {
      if (before !== undefined) copy(path, this.#backup(index))
    })
    const result = await run()
    this.#projects.forEach(({ path, before }, index) => {
      if (modified(path) === before) return
      copy(path, this.#own)
      if (before === undefined) rmSync(path)
      else if (how === 'unchanged') copy(this.#backup(index), path)
      else writeFileSync(path, joined(readFileSync(this.#backup(index), 'utf8'), readFileSync(path, 'utf8')))
    })
    return result
  }
}

export function testsIn(report: string): Named[] {
  const tests: Named[] = []
  const reader = xmlReader(() => ({
    open(tag, { classname = '', name = '' }) {
      if (tag === 'testcase') tests.push({ suite: classname, name })
      return undefined
    },
    close() {},
  }))
  for (const chunk of chunksOf(report)) reader.write(chunk)
  return tests
}
