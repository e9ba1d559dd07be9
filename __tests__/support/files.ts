import { execFileSync } from 'node:child_process'
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { writeFiles } from '../../scripts/stand-in/job.mjs'

export { writeFiles }
export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const testdata = (...path) => join(ROOT, 'testdata', ...path)

const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'gate-test-')))
afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }))

export function folderWith(files = {}) {
  const folder = mkdtempSync(join(scratch, 'folder-'))
  writeFiles(folder, files)
  return folder
}

export const git = (cwd, ...args) =>
  execFileSync(
    'git',
    ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com', '-c', 'commit.gpgsign=false', ...args],
    { cwd, encoding: 'utf8', stdio: 'pipe' },
  ).trim()

/** Makes the folder's files tracked, and gives the commit. */
export function commitAll(folder) {
  git(folder, 'init', '-q')
  git(folder, 'add', '-A')
  git(folder, 'commit', '-qm', 'change', '--allow-empty')
  return git(folder, 'rev-parse', 'HEAD')
}
