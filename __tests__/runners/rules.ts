import { commitAll } from '../support/files.ts'

/**
 * The rules that hold on every driven runner. `open()` gives a `shop` with these tests, in this order:
 * the file (or class, or package) `cart` has `total`, `spoiler` and `victim`, and the file `user` has `login`.
 * Each appends one byte to `$TALLY/NAME`, and fails with "NAME broke" if `NAME.N` is there, N being that file's length, or
 * `NAME.always`. If `$TALLY/spoiling` is there, `victim` also fails in a process in which `spoiler` has run.
 *
 * `command` is a shell command. `nameOf` gives a test's name in Gate's result.
 * `failFast`: the command with the runner's fail-fast on. `sharesProcess`: false if each test has a process to itself.
 */
export function sharedRules({ open, command, nameOf, failFast = undefined, sharesProcess = true }) {
  const chained = `${command} && touch deployed`
  const testIn = (result, name) => result.tests.find((one) => one.name === nameOf(name))

  test('a green run passes with no set-up, and runs each test once', async () => {
    const project = open()
    const result = await project.gate(chained)
    expect(result).toMatchObject({ exit: 0, problems: [], counts: { total: 4, passed: 4 } })
    expect(['total', 'spoiler', 'victim', 'login'].map(project.attempts)).toEqual([1, 1, 1, 1])
    expect(project.has('deployed')).toBe(true)
  })

  test('a break blocks, stops the script, and comes with a command that reproduces it', async () => {
    const project = open()
    const fails = { total: 'always' }
    const result = await project.gate(chained, { fails })
    expect(result).toMatchObject({ exit: 1, problems: [], counts: { total: 4, blocking: 1 } })
    expect([project.attempts('total'), project.attempts('login'), project.has('deployed')]).toEqual([2, 1, false])
    expect(project.bare(testIn(result, 'total').reproduce, { fails }).exit).not.toBe(0)
    expect(['total', 'victim', 'login'].map(project.attempts)).toEqual([1, 0, 0])
  })

  test('a flake is forgiven the first time, and the script goes on', async () => {
    const project = open()
    const result = await project.gate(chained, { fails: { total: 1 }, flags: ['--record'] })
    expect(result).toMatchObject({ exit: 0, counts: { total: 4, recovered: 1, blocking: 0 } })
    expect(project.has('deployed')).toBe(true)
  })

  test('a flake does not hide a later command that fails', async () => {
    const result = await open().gate(`${command} && exit 3`, { fails: { total: 1 }, flags: ['--record'] })
    expect(result).toMatchObject({ exit: 1, problems: [{ kind: 'exit-status' }] })
  })

  test('a known flake gets three attempts, each of its own file', async () => {
    const project = open()
    await project.gate(command, { fails: { total: 1 }, flags: ['--record'] })
    commitAll(project.folder)
    expect((await project.gate(command, { fails: { total: [1, 2] } })).exit).toBe(0)
    expect([project.attempts('total'), project.attempts('login')]).toEqual([3, 1])
    expect((await project.gate(command, { fails: { total: 'always' } })).exit).toBe(1)
  })

  test('a listed test is forgiven with no rerun', async () => {
    const project = open()
    project.write({ 'list.yml': `quarantine_tests:\n  - name: ${JSON.stringify(nameOf('total'))}\n` })
    const result = await project.gate(chained, { fails: { total: 'always' }, flags: ['--quarantine', 'list.yml'] })
    expect(result).toMatchObject({ exit: 0, counts: { quarantined: 1 } })
    expect([project.attempts('total'), project.has('deployed')]).toEqual([1, true])
  })

  if (sharesProcess) {
    test('a break that needs its company blocks, though it passes alone', async () => {
      const project = open()
      const result = await project.gate(chained, { switches: ['spoiling'] })
      expect(result).toMatchObject({ exit: 1, counts: { blocking: 1 } })
      expect([project.attempts('victim'), project.has('deployed')]).toEqual([3, false])
    })
  }

  if (failFast) {
    test('a flake under fail-fast does not hide a later break', async () => {
      const project = open()
      const result = await project.gate(failFast, { fails: { total: 1, login: 'always' }, flags: ['--record'] })
      expect([result.exit, testIn(result, 'login').outcome]).toEqual([1, 'failed'])
      expect(await project.gate(failFast, { fails: { total: 1 } })).toMatchObject({
        exit: 0,
        counts: { total: 4, passed: 3, recovered: 1 },
      })
    })
  }
}
