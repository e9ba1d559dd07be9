import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { AWKWARD, addWrapper, CART, counted, SET_UP, testClass, testSources, USER } from '../support/java.ts'
import { listing } from '../support/reports.ts'
import { hasTools, shop, tools } from '../support/shop.ts'
import { describeIf } from '../support/tools.ts'
import { sharedRules } from './rules.ts'

/** The build is offline, with Debian's JUnit. */
const JAVA = `
apply plugin: 'java'
dependencies {
  testImplementation fileTree('/usr/share/java') {
    include 'junit-jupiter-api.jar', 'junit-jupiter-engine.jar', 'junit-jupiter-params.jar', 'opentest4j.jar', 'apiguardian-api.jar'
    include 'junit-platform-commons.jar', 'junit-platform-engine.jar', 'junit-platform-launcher.jar'
  }
}
tasks.withType(Test).configureEach {
  useJUnitPlatform()
  jvmArgs '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'
}
`
const RELEASE = `
tasks.register('release') {
  def mark = file('released')
  dependsOn 'check'
  doLast { mark << 'x' }
}
`

/** One daemon serves all of these tests, and no other build. */
let home
const project = (files) =>
  shop(
    {
      '.gitignore': 'build\n.gradle\n.gate\n',
      'settings.gradle': '',
      'gradle.properties': 'org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -Xmx1g\norg.gradle.daemon.idletimeout=120000\n',
      ...files,
    },
    { bins: ['-gradle'], env: { GRADLE_USER_HOME: home, JAVA_HOME: tools('-gradle', 'lib/jvm') } },
  )
const open = (more = '', classes = { CartTest: CART, UserTest: USER }) =>
  project({ 'build.gradle': JAVA + more, ...testSources(classes) })

/** The tests of `core` run before those of `app`. */
const modules = (app = { UserTest: USER }, files = {}) =>
  project({
    'settings.gradle': "include 'core', 'app'",
    'core/build.gradle': JAVA,
    'app/build.gradle': `${JAVA + RELEASE}compileTestJava.dependsOn ':core:test'`,
    ...testSources({ CartTest: CART }, 'core'),
    ...testSources(app, 'app'),
    ...files,
  })

const GRADLE = 'gradle --offline'
const LISTED = { '.github/quarantine.yml': listing('total()') }
const flake = (fails = { total: 1 }) => ({ fails, flags: ['--record'] })
const messagesOf = ({ problems }) => problems.map(({ message }) => message).join('\n')

describeIf(hasTools('-gradle'))('Gradle', () => {
  beforeAll(() => {
    home = mkdtempSync(join(tmpdir(), 'gate-gradle-'))
  })
  afterAll(() => {
    const PATH = tools('-gradle', 'bin') + delimiter + process.env.PATH
    spawnSync('gradle', ['--stop'], { env: { ...process.env, PATH, GRADLE_USER_HOME: home } })
    rmSync(home, { recursive: true, force: true, maxRetries: 5 })
  })

  sharedRules({
    open,
    command: `${GRADLE} cleanTest test`,
    failFast: `${GRADLE} cleanTest test --fail-fast`,
    nameOf: (name) => `${name}()`,
  })

  test('after a flake in each project the build goes on to release once, and keeps the first reports', async () => {
    const project = modules()
    addWrapper(project, 'gradlew', 'gradle')
    const result = await project.gate('./gradlew --configuration-cache clean release', flake({ total: 1, login: 1 }))
    expect(result).toMatchObject({ exit: 0, problems: [], counts: { total: 4, recovered: 2 } })
    expect(['total', 'victim', 'login'].map(project.attempts)).toEqual([3, 2, 3])
    expect(project.read('app/released')).toBe('x')
    expect(project.read('core/build/test-results/test/TEST-shop.CartTest.xml')).toContain('total broke')
    expect(project.read('app/build/reports/tests/test/index.html')).toContain('UserTest')
  })

  test('a listed test does not hide a break in a later project, which is not released', async () => {
    const project = modules(undefined, LISTED)
    const result = await project.gate(`${GRADLE} release`, { fails: { total: 'always', login: 'always' } })
    expect(result).toMatchObject({ exit: 1, counts: { quarantined: 1, blocking: 1 } })
    expect([project.attempts('total'), project.has('app/released')]).toEqual([1, false])
  })

  test('nor one in a test of the same name', async () => {
    const project = modules({ CartTest: testClass('CartTest', counted('victim', 'namesake')) }, LISTED)
    const result = await project.gate(`${GRADLE} release`, { fails: { total: 'always', namesake: 'always' } })
    expect([result.exit, project.has('app/released')]).toEqual([1, false])
  })

  test('nor a later project that does not compile', async () => {
    const result = await modules({ UserTest: 'not java' }, LISTED).gate(`${GRADLE} test`, {
      fails: { total: 'always' },
    })
    expect([result.exit, messagesOf(result)]).toEqual([1, expect.stringContaining(':app:compileTestJava')])
  })

  test('nor a JVM that dies in the same task', async () => {
    const project = open()
    project.write(LISTED)
    const result = await project.gate(`${GRADLE} test`, { fails: { total: 'always' }, switches: ['login.exits'] })
    expect([result.exit, messagesOf(result)]).toEqual([1, expect.stringContaining('The task :test failed.')])
  })

  test('rows, display names and nested classes are rerun, within --tests, and no report is made again', async () => {
    const summary = `test.finalizedBy tasks.register('summary') {
      def file = file('build/summary')
      inputs.dir 'build/test-results/test'
      outputs.file file
      outputs.upToDateWhen { false }
      doLast { file << 'x' }
    }`
    const project = open(summary, { AwkwardTest: AWKWARD, UserTest: USER })
    const result = await project.gate(
      `${GRADLE} test --tests '*Awk*'`,
      flake({ row: 1, titled: 1, word: 1, nested: 1 }),
    )
    expect(result).toMatchObject({ exit: 0, counts: { total: 5, recovered: 4 } })
    expect(['row', 'titled', 'word', 'nested', 'login'].map(project.attempts)).toEqual([3, 3, 3, 3, 0])
    // Once in the first run, and once as the build goes on.
    expect(project.read('build/summary')).toBe('xx')
  })

  test('results that are up to date or cached count, and every cache still hits', async () => {
    const project = open()
    const cached = `${GRADLE} --build-cache --configuration-cache test`
    project.bare(cached)
    const upToDate = await project.gate(`${GRADLE} assemble && ${cached}`)
    expect(upToDate).toMatchObject({
      exit: 0,
      counts: { total: 4 },
      output: expect.stringContaining(':test UP-TO-DATE'),
    })
    const restored = await project.gate(`rm -r build && ${cached}`)
    expect(restored).toMatchObject({
      exit: 0,
      counts: { total: 4 },
      output: expect.stringContaining(':test FROM-CACHE'),
    })
    expect(restored.output).toContain('Reusing configuration cache')
  })

  test('a flaky set-up is forgiven once its tests have run', async () => {
    const project = open('', { SetUpTest: SET_UP })
    expect((await project.gate(`${GRADLE} test`, flake({ setUp: 1 }))).exit).toBe(0)
    expect((await project.gate(`${GRADLE} cleanTest test`, flake({ setUp: 1, after: 'always' }))).exit).toBe(1)
  })

  test('a listed test under fail-fast does not hide a break in its own class', async () => {
    const project = open('test.failFast = true')
    project.write(LISTED)
    const result = await project.gate(`${GRADLE} test`, { fails: { total: 'always', victim: 'always' } })
    expect(result).toMatchObject({ exit: 1, counts: { blocking: 1 } })
  })

  test('the results of a task that is skipped are not read', async () => {
    const project = modules()
    project.bare(`${GRADLE} :core:test`)
    project.write({ 'core/build.gradle': `${JAVA}test.onlyIf { false }` })
    expect(await project.gate(`${GRADLE} test`)).toMatchObject({ exit: 0, counts: { total: 1 } })
  })

  test('a flake in an included build is settled there', async () => {
    const project = modules(undefined, {
      'settings.gradle': "includeBuild 'core'",
      'core/settings.gradle': '',
      'build.gradle': "tasks.register('all') { dependsOn gradle.includedBuild('core').task(':test') }",
    })
    expect(await project.gate(`${GRADLE} all`, flake())).toMatchObject({ exit: 0, counts: { total: 3, recovered: 1 } })
  })

  test('gate stress runs only the test that is named, and releases nothing', async () => {
    const project = modules()
    const args = ['stress', 'shop.UserTest#login', '--times', '2', '--json', '--', 'gradle', 'release']
    expect((await project.cli(args, { fails: { login: 2 } })).json()).toMatchObject({ attempts: 2, failures: 1 })
    expect([project.attempts('total'), project.has('app/released')]).toEqual([0, false])
  })
})
