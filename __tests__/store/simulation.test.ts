import { seeded } from '../../scripts/random.mjs'
import { withRun } from '../../src/history/record.ts'
import { DAY_MS } from '../../src/model/time.ts'
import { isFresh } from '../../src/store/shelf.ts'
import { ShelfStore } from '../../src/store/shelf-store.ts'
import { newRun, START } from '../support/history.ts'

/** Time that jumps to the next sleeper once everything else has settled. */
class VirtualClock {
  #now = START
  #sleepers = []
  now = () => this.#now
  sleep = (ms) => new Promise((wake) => this.#sleepers.push({ at: this.#now + ms, wake }))

  async until(done) {
    let isDone = false
    const result = done.finally(() => (isDone = true))
    for (await new Promise(setImmediate); !isDone; await new Promise(setImmediate)) {
      const { at, wake } = this.#sleepers.sort((a, b) => a.at - b.at).shift()
      this.#now = at
      wake()
    }
    return result
  }
}

/** The cache service: slow, failing, and leaving reservations behind. `newestBy` is what "latest" goes by. */
class UnreliableShelf {
  entries = new Map()
  faultRate = 0
  uploadsFail = false
  missesFalsely = false
  #steps = 0

  constructor(clock, random, newestBy) {
    Object.assign(this, { clock, random, newestBy })
  }

  async #travel(deadline) {
    const ms = this.random.chance(this.faultRate) ? this.random.below(15_000) : this.random.below(300)
    await this.clock.sleep(Math.max(0, Math.min(ms, deadline - this.clock.now())))
    if (this.clock.now() >= deadline || this.random.chance(this.faultRate)) throw new Error('outage')
  }

  async #newest(deadline, isWanted) {
    await this.#travel(deadline)
    const found = [...this.entries.values()].filter((entry) => entry.finished && isWanted(entry) && !this.missesFalsely)
    const [entry] = found.sort((a, b) => isFresh(a.number) - isFresh(b.number) || b[this.newestBy] - a[this.newestBy])
    await this.#travel(deadline)
    return entry
  }

  latest = (deadline) => this.#newest(deadline, () => true)
  latestFresh = (deadline) => this.#newest(deadline, ({ number }) => isFresh(number))

  async firstOf(numbers, deadline) {
    await this.#travel(deadline)
    return numbers.map((number) => this.entries.get(number)).find((entry) => entry?.finished && !this.missesFalsely)
  }

  async put({ number, bytes }, deadline) {
    await this.#travel(deadline)
    if (this.entries.has(number)) return 'taken'
    const entry = { number, bytes, reserved: ++this.#steps }
    this.entries.set(number, entry)
    await this.#travel(deadline)
    if (this.uploadsFail) throw new Error('upload refused')
    entry.finished = ++this.#steps
    // The answer can be lost too, after the entry is there.
    await this.#travel(deadline)
    return 'saved'
  }
}

function world(seed, newestBy) {
  const [clock, random] = [new VirtualClock(), seeded(seed)]
  const shelf = new UnreliableShelf(clock, random, newestBy)
  const job = async (uid, startsInMs = 0, testsTakeMs = 0) => {
    await clock.sleep(startsInMs)
    const store = new ShelfStore(shelf, undefined, clock)
    const { history } = await store.load()
    await clock.sleep(testsTakeMs)
    return (await store.save(withRun(history, newRun(uid, clock.now(), { shared: 5, [`only in ${uid}`]: 7 })))).saved
  }
  const recorded = async () =>
    (await clock.until(new ShelfStore(shelf, undefined, clock).load())).history.runs.map(({ uid }) => uid)
  return { clock, random, shelf, job, recorded }
}

const SEEDS = Array.from({ length: Number(process.env.SIMULATIONS ?? 3) }, (_, index) => index + 1)

describe.each(['reserved', 'finished'])('when the latest entry is the one %s last', (newestBy) => {
  test.each(SEEDS)(
    'of 300 overlapping runs among faults, each that reported saved is there once (seed %i)',
    async (seed) => {
      const { clock, random, shelf, job, recorded } = world(seed, newestBy)
      shelf.faultRate = 0.06
      const uids = Array.from({ length: 300 }, (_, index) => `run ${index}`)
      const saved = await clock.until(
        Promise.all(
          uids.map((uid) =>
            job(uid, random.below(100) * 20_000 + random.below(3000), random.chance(0.2) ? random.below(600_000) : 0),
          ),
        ),
      )
      shelf.faultRate = 0
      expect(await clock.until(job('last', DAY_MS))).toBe(true)

      const found = await recorded()
      expect(uids.filter((uid, index) => saved[index] && !found.includes(uid))).toEqual([])
      expect(new Set(found).size).toBe(found.length)
      expect(saved.filter(Boolean).length).toBeGreaterThan(120)
      if (process.env.SIMULATIONS) process.stderr.write(`saved ${saved.filter(Boolean).length}\n`)
    },
  )

  test.each([1, 2, 9])(
    'false misses after %i runs hide none of them, and the runs meanwhile come back too',
    async (runs) => {
      const { clock, shelf, job, recorded } = world(runs, newestBy)
      const uids = Array.from({ length: runs + 4 }, (_, index) => `run ${index}`)
      for (const [index, uid] of uids.entries()) {
        shelf.missesFalsely = index >= runs && index < runs + 3
        expect(await clock.until(job(uid, 600_000))).toBe(true)
      }
      expect(await recorded()).toEqual(expect.arrayContaining([...uids.slice(0, runs), uids.at(-1)]))
      await clock.until(job('next day', DAY_MS))
      expect(await recorded()).toEqual([...uids, 'next day'])
    },
  )

  test('a left-over fresh entry does not take the place of a history that is missed', async () => {
    const { clock, shelf, job, recorded } = world(1, newestBy)
    for (let day = 0; day < 10; day++) await clock.until(job(`day ${day}`, DAY_MS))
    const all = shelf.entries
    shelf.entries = new Map([...all].filter(([number]) => isFresh(number)))
    await clock.until(job('meanwhile'))
    shelf.entries = new Map([...all, ...shelf.entries])
    await clock.until(job('next day', DAY_MS))
    expect(await recorded()).toHaveLength(12)
  })

  test('a long outage of uploads does not wedge later saves', async () => {
    const { clock, shelf, job, recorded } = world(1, newestBy)
    await clock.until(job('before'))
    shelf.uploadsFail = true
    for (let run = 0; run < 200; run++) await clock.until(job(`during ${run}`, 120_000))
    shelf.uploadsFail = false
    expect(await clock.until(Promise.all([job('after', 600_000), job('beside it', 600_100)]))).toEqual([true, true])
    await clock.until(job('last'))
    expect((await recorded()).sort()).toEqual(['after', 'before', 'beside it', 'last'])
  })
})
