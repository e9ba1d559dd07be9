import { relative } from 'node:path'

/** With `/` on every system, as names and commands have it. */
export const pathFrom = (folder: string, path: string): string => relative(folder, path).replaceAll('\\', '/')
