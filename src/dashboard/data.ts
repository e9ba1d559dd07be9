import { unpack } from '../history/codec.ts'
import type { Period } from '../insights/runs.ts'
import { type Stats, statsOf } from '../insights/stats.ts'
import type { DashboardData } from '../model/dashboard-data.ts'

function fromBase64(text: string): Uint8Array {
  const binary = atob(text)
  const bytes = new Uint8Array(binary.length)
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index)
  return bytes
}

export const data: DashboardData = JSON.parse(document.getElementById('data')?.textContent ?? '')
export const history = unpack(fromBase64(data.history))

export const periodOf = (days: number): Period => ({ days, end: data.generatedAt })

const computed = new Map<number, Stats>()

export function statsFor(days: number): Stats {
  const stats = computed.get(days) ?? statsOf(history, periodOf(days), data.dismissals)
  computed.set(days, stats)
  return stats
}

export const placeOfRun = (uid: string | undefined): number => history.runs.findIndex((run) => run.uid === uid)
