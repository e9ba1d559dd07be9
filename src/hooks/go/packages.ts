import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import type { GoEvent } from '../../reports/go/events.ts'
import { exitOf, startProgram } from '../stand-in.ts'
import { asWords, flagOf, type GoTest } from './arguments.ts'

const CHOOSES_FILES = /^(?:tags|mod|modfile|overlay|race)$/
const LISTING = '{{.ImportPath}}\t{{.Dir}}{{range .TestGoFiles}}\t{{.}}{{end}}{{range .XTestGoFiles}}\t{{.}}{{end}}'

/** How each package ended. */
export class Packages {
  readonly passed = new Set<string>()
  readonly failed = new Set<string>()
  /** The seed of each package that `-shuffle` ordered. */
  readonly seeds: Record<string, string> = {}
  /** Its binary outlived its tests. */
  readonly #survived = new Set<string>()

  add({ Action: action, Package: name, Test: test, Output: output = '' }: GoEvent): void {
    if (test || name === undefined) return
    if (action === 'fail') this.failed.add(name)
    else if (action === 'pass' || action === 'skip') this.passed.add(name)
    else if (output === 'FAIL\n') this.#survived.add(name)
    const seed = /^-test\.shuffle (\d+)\n/.exec(output)?.[1]
    if (seed) this.seeds[name] = seed
  }

  /** The packages in which a failure may hide another: a later test's, that of a check in `TestMain`, or a late race. */
  async unfinished(command: GoTest, stopsAtFailure: boolean): Promise<string[]> {
    if (this.failed.size === 0) return []
    const listed = await testFilesOf(command, stopsAtFailure ? command.packages : [...this.failed])
    if (stopsAtFailure) return [...new Set([...this.failed, ...listed.keys()])].filter((name) => !this.passed.has(name))
    const mayHaveMain = (name: string) =>
      listed.get(name)?.some((file) => /^func TestMain\(/m.test(readFileSync(file, 'utf8'))) ?? true
    return [...this.failed].filter((name) => !this.#survived.has(name) || flagOf(command, 'race') || mayHaveMain(name))
  }
}

/** Of the packages that have any. */
async function testFilesOf({ start, flags }: GoTest, packages: string[]): Promise<Map<string, string[]>> {
  const list = start.with(start.lastIndexOf('test', start[0] === 'test' ? 0 : -1), 'list')
  const choosing = asWords(flags.filter(({ name }) => CHOOSES_FILES.test(name)))
  const child = startProgram([...list, '-e', '-f', LISTING, ...choosing, ...packages], {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const [output] = await Promise.all([child.stdout ? text(child.stdout) : '', exitOf(child)])
  const rows = output.split(/\r?\n/).map((line) => line.split('\t'))
  return new Map(
    rows
      .filter((row) => row.length > 2)
      .map(([name = '', folder = '', ...files]) => [name, files.map((file) => join(folder, file))]),
  )
}
