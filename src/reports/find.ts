import { realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { globSync } from 'tinyglobby'

export interface ReportFile {
  path: string
  /** How messages name it. */
  label: string
  /** The user named this very file, so it must be a report. */
  isNamed: boolean
  modifiedMs: number
  /** Changes whenever the file is written. */
  version: string
}

export interface Found {
  files: ReportFile[]
  /** Patterns that matched nothing. */
  unmatched: string[]
}

const NOT_REPORTS = ['node_modules', '.git']
const slashed = (path: string): string => path.replaceAll(sep, '/')

function statOf(path: string) {
  try {
    return statSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

export const isGlob = (pattern: string): boolean => /[*?{[]/.test(pattern)

/** Splits the `report` input at newlines, and at commas outside braces. */
export function splitPatterns(text: string): string[] {
  const patterns = text.match(/(?:\{[^{}\n]*(?:\{[^{}\n]*\}[^{}\n]*)*\}|[^,\r\n])+/g) ?? []
  return patterns.map((pattern) => pattern.trim()).filter(Boolean)
}

/** Takes leading folders that exist as they are, so that brackets and parentheses in their names are no glob syntax. */
function rooted(pattern: string, cwd: string): { base: string; glob: string } {
  let base = resolve(cwd, pattern)
  const whole = base
  while (!statOf(base)?.isDirectory() && dirname(base) !== base) base = dirname(base)
  return { base, glob: slashed(relative(base, whole)) }
}

const isFile = (path: string): boolean => statOf(path)?.isDirectory() === false

/** The files that a pattern stands for. `inFolder` says which those are when it names folders. */
function expand(pattern: string, cwd: string, inFolder: string): string[] {
  if (isFile(resolve(cwd, pattern))) return [resolve(cwd, pattern)]
  const { base, glob } = rooted(pattern, cwd)
  const ignore = NOT_REPORTS.filter((name) => !glob.includes(name)).map((name) => `**/${name}/**`)
  const matching = (wanted: string) =>
    globSync(wanted, {
      cwd: base,
      dot: true,
      ignore: wanted.includes('**') ? ignore : [],
      expandDirectories: false,
      caseSensitiveMatch: process.platform !== 'win32',
    })
  const files = matching(glob || inFolder)
  return (files.length === 0 && isGlob(glob) ? matching(`${glob}/${inFolder}`) : files)
    .sort()
    .map((path) => join(base, path))
}

/** Ant's `<junitreport>` writes every case of the TEST-*.xml files beside it once more. */
const repeatsOthers = (path: string, paths: string[]): boolean =>
  basename(path) === 'TESTS-TestSuites.xml' && paths.some((other) => basename(other).startsWith('TEST-'))

/** The same for every way to spell a file: through a link, or in another case where that is allowed. */
const identityOf = (path: string, stats = statOf(path)): string => (stats?.isFile() ? realpathSync.native(path) : path)

export function findReports(patterns: readonly string[], cwd: string): Found {
  const excluded = new Set(
    patterns.flatMap((pattern) =>
      pattern.startsWith('!') ? expand(pattern.slice(1), cwd, '**').map((path) => identityOf(path)) : [],
    ),
  )
  const files = new Map<string, ReportFile>()
  const unmatched: string[] = []
  for (const pattern of patterns.filter((candidate) => !candidate.startsWith('!'))) {
    const isNamed = isFile(resolve(cwd, pattern))
    const paths = expand(pattern, cwd, '**/*.xml')
    if (paths.length === 0) unmatched.push(pattern)
    for (const path of paths) {
      const stats = statOf(path)
      const identity = identityOf(path, stats)
      if (!stats || excluded.has(identity) || repeatsOthers(path, paths)) continue
      const label = path.startsWith(cwd + sep) ? slashed(path.slice(cwd.length + 1)) : path
      const version = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`
      if (!files.has(identity) || isNamed)
        files.set(identity, { path, label, isNamed, modifiedMs: stats.mtimeMs, version })
    }
  }
  return { files: [...files.values()], unmatched }
}

/** Files near a pattern that matched nothing, which may be what was meant. */
export function findNearby(pattern: string, cwd: string): string[] {
  const { base, glob } = rooted(pattern, cwd)
  const extension = /\.\w+$/.exec(glob)?.[0] ?? '.xml'
  const ignore = [...NOT_REPORTS.map((name) => `**/${name}/**`), '**/{pom.xml,package*.json,tsconfig*.json}']
  if (base !== cwd && !base.startsWith(cwd + sep)) return []
  const paths = globSync(`**/*${extension}`, { cwd: base, deep: 4, ignore, followSymbolicLinks: false })
  const likely = paths.filter((path) => /test|junit|report|result/i.test(path))
  return likely
    .sort()
    .slice(0, 3)
    .map((path) => slashed(relative(cwd, join(base, path))))
}
