import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { AWKWARD, addWrapper, CART, counted, SET_UP, testClass, testSources, USER } from '../support/java.ts'
import { listing } from '../support/reports.ts'
import { shop } from '../support/shop.ts'
import { describeIf } from '../support/tools.ts'
import { sharedRules } from './rules.ts'

/** The build is offline, with the versions that Debian 12 packages. */
const REPOSITORY = '/usr/share/maven-repo'
const PLUGINS = {
  clean: '3.2.0',
  resources: '3.3.0',
  compiler: '3.10.1',
  surefire: '2.22.3',
  jar: '3.3.0',
  install: '3.1.0',
  deploy: '3.0.0',
}
const isInstalled = Object.entries(PLUGINS).every(([name, version]) =>
  existsSync(`${REPOSITORY}/org/apache/maven/plugins/maven-${name}-plugin/${version}`),
)
const MVN = `mvn -o -B -Dmaven.repo.local=${REPOSITORY}`
const QUICK_START = '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'

const jupiter = (part) =>
  `<dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter-${part}</artifactId><version>debian</version><scope>test</scope></dependency>`
/** Maven 3.8 gives a plugin that names no plexus-utils a version that Debian lacks. */
const UTILS =
  '<dependencies><dependency><groupId>org.codehaus.plexus</groupId><artifactId>plexus-utils</artifactId><version>2.x</version></dependency></dependencies>'
const plugin = (name, body) =>
  `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${PLUGINS[name]}</version>${UTILS}${body}</plugin>`
const pom = (name, { more = '', dependencies = '', surefire = '' } = {}) => `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>${name}</artifactId><version>1</version>
  ${more}
  <properties>
    <maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target>
    <maven.install.skip>true</maven.install.skip><argLine>${QUICK_START}</argLine>
    <forkCount>0</forkCount><!-- Debian's Surefire waits 10 s for each fork to end. -->
    <surefire.runOrder>alphabetical</surefire.runOrder>
  </properties>
  <dependencies>${jupiter('engine')}${jupiter('params')}${dependencies}</dependencies>
  <build><plugins>${Object.keys(PLUGINS)
    .map((name) => plugin(name, name === 'surefire' ? surefire : ''))
    .join('')}</plugins></build>
</project>`

const project = (files) =>
  shop({ '.gitignore': 'target\n.m2\n.gate\n', ...files }, { bins: [], env: { MAVEN_OPTS: QUICK_START } })
const open = (surefire = '', classes = { CartTest: CART, UserTest: USER }) =>
  project({ 'pom.xml': pom('shop', { surefire }), ...testSources(classes) })

/** `app` depends on `core`. */
const modules = (app = { UserTest: USER }, files = {}) =>
  project({
    'pom.xml': pom('shop', {
      more: '<packaging>pom</packaging><modules><module>core</module><module>app</module></modules>',
    }),
    'settings.xml': `<settings><mirrors><mirror><id>debian</id><mirrorOf>*</mirrorOf><url>file://${REPOSITORY}</url></mirror></mirrors></settings>`,
    'core/pom.xml': pom('core'),
    'app/pom.xml': pom('app', {
      dependencies:
        '<dependency><groupId>example</groupId><artifactId>core</artifactId><version>1</version></dependency>',
    }),
    'core/src/main/java/shop/Price.java': 'package shop; public class Price {}',
    'app/src/main/java/shop/Till.java': 'package shop; class Till extends Price {}',
    ...testSources({ CartTest: CART }, 'core'),
    ...testSources(app, 'app'),
    ...files,
  })
/** The deploy plugin refuses to work offline, so Debian's folder stands in for every remote repository. */
const DEPLOY =
  'mvn -B -s settings.xml -Dmaven.repo.local=.m2 -DaltDeploymentRepository=here::file:released clean deploy'
const released = (project) => readdirSync(join(project.folder, 'released/example'))

const flake = (fails = { total: 1 }) => ({ fails, flags: ['--record'] })
const messagesOf = ({ problems }) => problems.map(({ message }) => message).join('\n')

describeIf(isInstalled)('Maven', () => {
  sharedRules({ open, command: `${MVN} test`, nameOf: (name) => name })

  test('after a flake in each module the build goes on to deploy, and keeps the first reports', async () => {
    const project = modules()
    addWrapper(project, 'mvnw', 'mvn')
    const result = await project.gate(DEPLOY.replace('mvn', './mvnw'), flake({ total: 1, login: 1 }))
    expect(result).toMatchObject({ exit: 0, problems: [], counts: { total: 4, recovered: 2 } })
    expect(['total', 'victim', 'login'].map(project.attempts)).toEqual([3, 2, 3])
    expect(released(project)).toEqual(['app', 'core', 'shop'])
    expect(project.read('core/target/surefire-reports/TEST-shop.CartTest.xml')).toContain('total broke')
    expect(project.read('app/target/surefire-reports/TEST-shop.UserTest.xml')).toContain('login broke')
  })

  test('a listed test does not hide a break in a later module, which is not deployed', async () => {
    const project = modules(undefined, { '.github/quarantine.yml': listing('total') })
    const result = await project.gate(DEPLOY, { fails: { total: 'always', login: 'always' } })
    expect(result).toMatchObject({ exit: 1, counts: { quarantined: 1, blocking: 1 } })
    expect([project.attempts('total'), released(project)]).toEqual([1, ['core']])
  })

  test('nor one in a test of the same name', async () => {
    const project = modules(
      { CartTest: testClass('CartTest', counted('victim', 'namesake')) },
      { '.github/quarantine.yml': listing('total') },
    )
    const result = await project.gate(DEPLOY, { fails: { total: 'always', namesake: 'always' } })
    expect([result.exit, released(project)]).toEqual([1, ['core']])
  })

  test('nor a later module that does not compile', async () => {
    const project = modules({ UserTest: 'not java' }, { '.github/quarantine.yml': listing('total') })
    const result = await project.gate(`${MVN} test`, { fails: { total: 'always' } })
    expect([result.exit, messagesOf(result)]).toEqual([1, expect.stringContaining('testCompile')])
  })

  test('nor a JVM that dies in the same module', async () => {
    const project = open()
    project.write({ '.github/quarantine.yml': listing('total') })
    const result = await project.gate(`${MVN} -DforkCount=1 test`, {
      fails: { total: 'always' },
      switches: ['login.exits'],
    })
    expect([result.exit, messagesOf(result)]).toEqual([1, expect.stringContaining('maven-surefire-plugin:test')])
  })

  test('rows, display names and nested classes are rerun, whatever the POM says of reports and tests', async () => {
    const surefire = '<configuration><reportsDirectory>target/x</reportsDirectory><test>Awk*</test></configuration>'
    const project = open(surefire, { AwkwardTest: AWKWARD, UserTest: USER })
    const result = await project.gate(`${MVN} -q test`, flake({ row: 1, titled: 1, word: 1, nested: 1 }))
    expect(result).toMatchObject({ exit: 0, counts: { total: 5, recovered: 4 } })
    expect(['row', 'titled', 'word', 'nested', 'login'].map(project.attempts)).toEqual([3, 3, 3, 3, 0])
  })

  test('a second execution still runs after a listed test has stopped the first', async () => {
    const second = '<executions><execution><id>again</id><goals><goal>test</goal></goals></execution></executions>'
    const project = open(second)
    project.write({ '.github/quarantine.yml': listing('total') })
    const result = await project.gate(`${MVN} test`, { fails: { total: 'always', login: [2, 3] } })
    expect(result).toMatchObject({ exit: 1, counts: { blocking: 1 } })
    expect(project.attempts('login')).toBe(3)
  })

  test('a flaky set-up is forgiven once its tests have run', async () => {
    const result = await open('', { SetUpTest: SET_UP }).gate(`${MVN} test`, flake({ setUp: 1 }))
    expect(result).toMatchObject({ exit: 0, counts: { recovered: 1, passed: 1 } })
  })

  test('a report that an earlier run left is not read, and calls that run no tests add nothing', async () => {
    const project = open()
    project.write({
      'target/surefire-reports/TEST-Old.xml': '<testsuite><testcase name="old"><failure/></testcase></testsuite>',
    })
    const result = await project.gate(`mvn --version && ${MVN} -DskipTests test && ${MVN} -Dtest=UserTest test`)
    expect(result).toMatchObject({ exit: 0, problems: [], counts: { total: 1 } })
  })

  test('gate stress runs only the test that is named, and deploys nothing', async () => {
    const project = modules()
    const args = ['stress', 'shop.UserTest#login', '--times', '2', '--json', '--', ...DEPLOY.split(' ')]
    expect((await project.cli(args, { fails: { login: 2 } })).json()).toMatchObject({ attempts: 2, failures: 1 })
    expect([project.attempts('total'), project.has('released')]).toEqual([0, false])
  })
})
