import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type { Arguments } from './arguments.ts'

export interface Configuration {
  /** Every place where the project may have asked for a JUnit report. */
  reportPaths: string[]
  hasGlobalTimeout: boolean
}

function workspaceRoot(args: Arguments): string {
  const [remapped] = args.values('workspace-remap')
  if (remapped) return resolve(remapped)
  const manifest = args.values('manifest-path').map((path) => `--manifest-path=${path}`)
  const { status, stdout } = spawnSync('cargo', [
    'locate-project',
    '--workspace',
    '--message-format=plain',
    ...manifest,
  ])
  return status === 0 ? dirname(String(stdout).trim()) : process.cwd()
}

const stringsOf = (key: string, toml: string): string[] =>
  Array.from(toml.matchAll(new RegExp(`\\b${key}["']?\\s*=\\s*(["'])(.+?)\\1`, 'g')), (match) => match[2] ?? '')

/** nextest cannot print its configuration. Which of its paths holds is not worked out here: the run shows it. */
export function configurationOf(args: Arguments): Configuration {
  const root = workspaceRoot(args)
  const files = [
    args.values('config-file')[0] ?? join(root, '.config/nextest.toml'),
    ...args.values('tool-config-file').map((value) => value.slice(value.indexOf(':') + 1)),
  ]
  const toml = files.map((file) => (existsSync(file) ? readFileSync(file, 'utf8') : '')).join('\n')
  const profile = args.values('profile')[0] ?? process.env.NEXTEST_PROFILE ?? 'default'
  const stores = ['target/nextest', ...stringsOf('dir', toml)]
  const paths = stores.flatMap((store) => stringsOf('path', toml).map((path) => resolve(root, store, profile, path)))
  return { reportPaths: [...new Set(paths)], hasGlobalTimeout: /\bglobal-timeout\b/.test(toml) }
}
