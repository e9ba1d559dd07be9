import { emptyHistory } from '../../src/history/history.ts'
import { withRun } from '../../src/history/record.ts'
import { DAY_MS } from '../../src/model/time.ts'
import { daysBetweenBackups, withBackupMade, withBackupsRestored } from '../../src/store/backup.ts'
import { newRun, START } from '../support/history.ts'

class Copies {
  copies = []
  fetched = 0
  isDown = false
  list = async () => this.copies.toReversed()
  fetch = async ({ bytes }) => ++this.fetched && bytes
  put = async (bytes) => {
    if (this.isDown) throw new Error('outage')
    this.copies.push({ runId: this.runId, bytes })
  }

  /** Records a run at each of these times, in days. */
  async record(days, start = emptyHistory()) {
    let history = start
    for (const day of days) {
      const run = newRun(`day ${day}`, START + day * DAY_MS, { a: 1 })
      this.runId = run.facts.runId = String(1 + day * 10)
      history = await withBackupMade(withRun(history, run), this, run.facts.time)
    }
    return history
  }
}

test('a backup is made at most daily, and one that failed is tried again the next day', async () => {
  const backups = new Copies()
  const history = await backups.record([0, 0.5, 1, 1.9])
  backups.isDown = true
  const failed = await backups.record([2], history)
  backups.isDown = false
  await backups.record([2.5, 3], failed)
  expect(backups.copies.map(({ runId }) => runId)).toEqual(['1', '11', '31'])
})

test.each([1e3, 1e5, 2e5, 1e6, 3e6, 4.9e6, 9e6])('the copies of a history of %i bytes stay under 10 MB', (bytes) => {
  expect(Math.ceil(90 / daysBetweenBackups(bytes)) * bytes).toBeLessThanOrEqual(1e7)
  expect(daysBetweenBackups(bytes)).toBeLessThanOrEqual(90)
})

test('only the newest copy is fetched, unless it started afresh or is damaged', async () => {
  const backups = new Copies()
  const restored = async () => {
    backups.fetched = 0
    return [(await withBackupsRestored(emptyHistory(), backups, 0)).runs.length, backups.fetched]
  }
  await backups.record([0, 1, 2])
  expect(await restored()).toEqual([3, 1])
  await backups.record([20, 21])
  expect(await restored()).toEqual([5, 2])
  backups.copies.at(-1).bytes = Buffer.from('damaged')
  expect(await restored()).toEqual([4, 3])
})
