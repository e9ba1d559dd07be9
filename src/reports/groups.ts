import type { Group } from '../model/test.ts'
import type { Intake } from './intake.ts'

/** Gives the tests of one report the same group for the same name and file. */
export function groupsByName(intake: Intake): (name: string, file?: string) => Group {
  const groups = new Map<string, Group>()
  let last: { name: string; file: string | undefined; group: Group } | undefined
  return (name, file) => {
    if (last?.name === name && last.file === file) return last.group
    const fresh = intake.group(name, file)
    const key = `${fresh.name}\0${fresh.file}`
    const group = groups.get(key) ?? fresh
    groups.set(key, group)
    last = { name, file, group }
    return group
  }
}
