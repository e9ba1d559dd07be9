// The reporter for `--list`, where Gate orders tests without having seen a run.
import { writeFileSync } from 'node:fs'
import type { Suite } from './api.ts'
import { catalogueOf } from './catalogue.ts'
import { CATALOGUE_VARIABLE } from './obey.ts'

export default class {
  onBegin(_: unknown, root: Suite): void {
    writeFileSync(process.env[CATALOGUE_VARIABLE] ?? '', JSON.stringify(catalogueOf(root)))
  }
}
