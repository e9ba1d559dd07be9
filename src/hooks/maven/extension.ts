import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join, resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import { stripVTControlCharacters } from 'node:util'
import { inDist } from '../environment.ts'
import { ARGUMENTS, exitOf, PROGRAM, startProgram } from '../stand-in.ts'

const PROPERTY = 'maven.ext.class.path'
const OLDEST = '3.6'

/** The extension's class files by name, in base64, so that a rerun need not compile them again. */
export type Classes = Record<string, string>

/** A Java 8 runtime lies inside its JDK. */
function compilerBeside(runtime: string): string {
  const name = process.platform === 'win32' ? 'javac.exe' : 'javac'
  return [runtime, dirname(runtime)].map((home) => join(home, 'bin', name)).find(existsSync) ?? 'javac'
}

async function aboutMaven(): Promise<string> {
  const child = startProgram(['--version'], { stdio: ['ignore', 'pipe', 'ignore'] })
  const [about] = await Promise.all([child.stdout ? text(child.stdout) : '', exitOf(child)])
  return stripVTControlCharacters(about)
}

/** Compiles the extension with the JDK that runs Maven, against that Maven. Gives why not, if it cannot. */
export async function compile(folder: string): Promise<Classes | string> {
  const about = await aboutMaven()
  const [version, home, runtime = ''] = [/Apache Maven (\S+)/, /Maven home: (.+)/, /runtime: (.+)/].map(
    (pattern) => pattern.exec(about)?.[1],
  )
  if (!version || !home) return `"${PROGRAM} --version" did not say where Maven is`
  if (version.localeCompare(OLDEST, 'en', { numeric: true }) < 0) return `Maven ${version} is older than ${OLDEST}`
  const sources = readdirSync(inDist('maven')).map((name) => inDist('maven', name))
  const { status, stderr, error } = spawnSync(compilerBeside(runtime), [
    ...['-J-XX:TieredStopAtLevel=1', '-proc:none', '-nowarn', '-source', '8', '-target', '8'],
    ...['-classpath', `${join(home, 'lib', '*')}${delimiter}${join(home, 'boot', '*')}`, '-d', folder, ...sources],
  ])
  if (status !== 0)
    return `javac could not compile Gate's extension: ${error?.message ?? String(stderr).split('\n', 1)[0]}`
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]))
}

function settingsAbove(folder: string): string[] {
  if (!existsSync(join(folder, '.mvn'))) return dirname(folder) === folder ? [] : settingsAbove(dirname(folder))
  const files = ['jvm.config', 'maven.config'].map((name) => join(folder, '.mvn', name))
  return files.filter(existsSync).flatMap((file) => readFileSync(file, 'utf8').split(/\s+/))
}

/** The property has one value, so Gate's must hold the project's own extensions too. */
function projectExtensions(): string[] {
  const { MAVEN_OPTS = '', MAVEN_ARGS = '' } = process.env
  const words = [...settingsAbove(resolve()), ...`${MAVEN_OPTS} ${MAVEN_ARGS}`.split(/\s+/), ...ARGUMENTS]
  return words.flatMap((word) => word.split(`${PROPERTY}=`).slice(1)).slice(-1)
}

/** Lays out the extension with its orders, and gives the argument that makes Maven load it. */
export function install(folder: string, classes: Classes, orders: string[][]): string {
  mkdirSync(join(folder, 'META-INF/sisu'), { recursive: true })
  for (const [name, bytes] of Object.entries(classes)) writeFileSync(join(folder, name), bytes, 'base64')
  writeFileSync(join(folder, 'META-INF/sisu/javax.inject.Named'), 'GateExtension\n')
  writeFileSync(join(folder, 'orders'), orders.map((words) => `${words.join('\t')}\n`).join(''))
  writeFileSync(join(folder, 'log'), '')
  return `-D${PROPERTY}=${[...projectExtensions(), folder].join(delimiter)}`
}
