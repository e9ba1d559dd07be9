import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inDist } from '../environment.ts'
import { isWholeRun, ordered } from '../orders.ts'
import type { Orders } from '../protocol.ts'
import { type Mocha, nameOf, type Suite, suitesIn, testsIn } from './api.ts'

/** Names the file from which the workers of `--parallel` read the orders. */
export const ORDERS_VARIABLE = 'GATE_MOCHA_ORDERS'

/** Every file is loaded all the same: any of them may hold root hooks, or set globals. */
export function prune(root: Suite, orders: Orders): void {
  const tests = testsIn(root).map((test) => ({ ...nameOf(test), test }))
  const kept = new Set(ordered(tests, orders).map(({ test }) => test))
  for (const suite of suitesIn(root)) {
    suite.tests = suite.tests.filter((test) => kept.has(test))
    suite.bail(false)
  }
}

/** Workers load one file at a time, so no file depends on another. */
export function instructWorkers(mocha: Mocha, orders: Orders, scratch: string): void {
  const path = join(scratch, 'orders.json')
  writeFileSync(path, JSON.stringify(orders))
  process.env[ORDERS_VARIABLE] = path
  mocha.options.require = [inDist('hook-mocha-worker.cjs'), ...(mocha.options.require ?? [])]
  mocha.options.bail = false
  const files = orders.tests.map(({ file }) => file ?? '')
  if (!isWholeRun(orders) && files.every((file) => mocha.files.includes(file)))
    mocha.files = mocha.files.filter((file) => files.includes(file))
}
