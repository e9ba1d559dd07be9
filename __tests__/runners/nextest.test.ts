import { listing } from '../support/reports.ts'
import { hasTools, shop } from '../support/shop.ts'
import { describeIf } from '../support/tools.ts'
import { sharedRules } from './rules.ts'

const TALLY = `
#[cfg(test)]
fn attempt(name: &str) {
    use std::io::Write;
    let path = format!("{}/{name}", std::env::var("TALLY").unwrap());
    let mut file = std::fs::File::options().create(true).append(true).open(&path).unwrap();
    file.write_all(b"x").unwrap();
    let has = |end: &str| std::path::Path::new(&format!("{path}.{end}")).exists();
    if has("hangs") { std::thread::sleep(std::time::Duration::from_secs(20)) }
    assert!(!has(&file.metadata().unwrap().len().to_string()) && !has("always"), "{name} broke");
}
`
/** nextest runs tests in the order of their names. */
const NAMES = { total: 'cart::a_total', spoiler: 'cart::spoiler', victim: 'cart::victim', login: 'user::login' }
const counted = (name, as = name) => `#[test] fn ${name}() { crate::attempt("${as}") }`
const crate = (name, tests, folder = '.') => ({
  [`${folder}/Cargo.toml`]: `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`,
  [`${folder}/src/lib.rs`]: TALLY + tests,
})
const SHOP = crate(
  'shop',
  `mod cart { ${counted('a_total', 'total')} ${counted('spoiler')} ${counted('victim')} } mod user { ${counted('login')} }`,
)

const open = (files = {}) =>
  shop({ '.gitignore': 'target\n.gate\n', ...SHOP, ...files }, { env: { RUST_BACKTRACE: '0' } })
const configured = (toml) => open({ '.config/nextest.toml': toml })
const RUN = 'cargo nextest run --offline -j1'
const FLAKE = { fails: { total: 1 }, flags: ['--record'] }
const attemptsIn = (project) => Object.keys(NAMES).map(project.attempts)

describeIf(hasTools(''))('nextest', () => {
  sharedRules({
    open,
    command: `${RUN} --no-fail-fast`,
    failFast: RUN,
    nameOf: (name) => NAMES[name],
    sharesProcess: false,
  })

  test("the project's report is found, keeps the first failure, and gains what fail-fast had left out", async () => {
    const project = configured('[store]\ndir = "out"\n[profile.ci]\njunit = { path = "results.xml" }\n')
    expect(await project.gate(`${RUN} -P ci`, FLAKE)).toMatchObject({ exit: 0, counts: { total: 4, recovered: 1 } })
    const report = project.read('out/ci/results.xml')
    expect(report).toContain('tests="4" failures="1"')
    expect([report.match(/<testcase /g).length, report.match(/<failure /g).length]).toEqual([4, 1])
  })

  test('a report that an earlier run left does not stand for one that did not build', async () => {
    const project = configured('[profile.default.junit]\npath = "junit.xml"\n')
    project.bare(RUN)
    project.write({ 'src/lib.rs': 'not rust' })
    expect(await project.gate(`${RUN} || true`)).toMatchObject({
      exit: 1,
      counts: { total: 0 },
      problems: [{ message: 'The tests did not build.' }],
    })
  })

  test("the command's own filters hold in every rerun", async () => {
    const project = open()
    const result = await project.gate(`${RUN} -E 'test(cart)' -- --skip victim`, FLAKE)
    expect([result.exit, attemptsIn(project)]).toEqual([0, [3, 1, 0, 0]])
  })

  test('a partition keeps its tests, though it is counted after the filters', async () => {
    const project = open()
    const result = await project.gate(`${RUN} --partition count:2/2`, { fails: { spoiler: 1 }, flags: ['--record'] })
    expect([result.exit, attemptsIn(project)]).toEqual([0, [0, 3, 0, 1]])
  })

  test('a listed test does not hide a break in a later crate with the same names', async () => {
    const project = open({
      'Cargo.toml': '[workspace]\nmembers = ["a", "b"]\nresolver = "2"\n',
      ...crate('a', counted('listed') + counted('same', 'a'), 'a'),
      ...crate('b', counted('same', 'b'), 'b'),
      '.github/quarantine.yml': listing('listed'),
    })
    const result = await project.gate(RUN, { fails: { listed: 'always', b: 'always' } })
    expect(result).toMatchObject({ exit: 1, counts: { total: 3, quarantined: 1, blocking: 1 } })
    expect(['listed', 'a', 'b'].map(project.attempts)).toEqual([1, 1, 2])
  })

  test('a global timeout blocks, though the test that it stopped is listed', async () => {
    const project = configured('[profile.default]\nglobal-timeout = "1s"\n')
    project.write({ '.github/quarantine.yml': listing(NAMES.total) })
    const result = await project.gate(RUN, { switches: ['total.hangs'] })
    expect(result).toMatchObject({
      exit: 1,
      problems: expect.arrayContaining([expect.objectContaining({ message: 'nextest reached its global-timeout.' })]),
    })
  })

  test('an alias and a path reach the hook, and calls that run no tests add nothing', async () => {
    const project = open({ '.cargo/config.toml': '[alias]\nnt = "nextest run"\n' })
    const path = project.bare('command -v cargo-nextest').output.trim()
    const quiet = `cargo nextest --version && cargo nextest list && ${RUN} --no-run`
    expect(await project.gate(`${quiet} && ${path} nextest run`, FLAKE)).toMatchObject({
      exit: 0,
      counts: { total: 4 },
    })
    expect(await project.gate('cargo nt', FLAKE)).toMatchObject({ exit: 0, counts: { total: 4, recovered: 1 } })
  })

  test('gate stress runs only the test that is named', async () => {
    const project = open()
    const args = ['stress', NAMES.total, '--times', '3', '--json', '--', ...RUN.split(' ')]
    expect((await project.cli(args, { fails: { total: 2 } })).json()).toMatchObject({ attempts: 3, failures: 1 })
    expect(attemptsIn(project)).toEqual([3, 0, 0, 0])
  })
})
