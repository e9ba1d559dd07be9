// A root hook plugin, which each worker of a rerun under `--parallel` loads.
import { readFileSync } from 'node:fs'
import type { Orders } from '../protocol.ts'
import type { Suite } from './api.ts'
import { ORDERS_VARIABLE, prune } from './obey.ts'

const orders: Orders = JSON.parse(readFileSync(process.env[ORDERS_VARIABLE] ?? '', 'utf8'))

export const mochaHooks = {
  beforeAll(this: { test: { parent: Suite } }) {
    prune(this.test.parent, orders)
  },
}
