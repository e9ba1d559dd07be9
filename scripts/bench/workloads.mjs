import { seeded } from '../random.mjs'
import { RUNNER_JSON } from './runner-json.mjs'

const WORDS = 'basket tariff courier voucher ledger pallet receipt outlet catalogue supplier'.split(' ')
const FRAMES = [
  'org.junit.platform.engine.support.hierarchical.NodeTestTask.execute(NodeTestTask.java:95)',
  'java.base/java.util.ArrayList.forEach(ArrayList.java:1511)',
  'org.springframework.test.context.TestContextManager.run(TestContextManager.java:260)',
]

/** Suites of 25 tests. Names and usual durations are the same in every run; noise and failures are not. */
function suitesOf({ tests, failures }, run) {
  const [fixed, chance] = [seeded(1), seeded(run + 2)]
  const failing = new Set()
  while (failing.size < failures) failing.add(chance.below(tests))
  return Array.from({ length: tests / 25 }, (_, suite) => ({
    area: fixed.pick(WORDS),
    name: `Part${suite}Test`,
    cases: Array.from({ length: 25 }, (_, index) => ({
      name: `${fixed.pick(WORDS)}Keeps_${fixed.pick(WORDS)}_${index}`,
      seconds: (0.005 * fixed.jitter(2) * chance.jitter(0.15)).toFixed(3),
      error: failing.has(suite * 25 + index) && `expected ${chance.below(40)} but was ${chance.below(40)}`,
    })),
  }))
}

const classOf = ({ area, name }) => `shop.${area}.${name}`
const traceOf = (suite, test) =>
  `java.lang.AssertionError: ${test.error}\n\tat ${classOf(suite)}.${test.name}(${suite.name}.java:7)\n${FRAMES.map((frame) => `\tat ${frame}\n`.repeat(9)).join('')}`
const each = (suites, write) => suites.flatMap((suite) => suite.cases.map((test) => write(suite, test)))

function junitSuite(suite, logLines = 0) {
  const log = logLines
    ? `<system-out><![CDATA[${'09:41:07.218 INFO  shop.http.Server - GET /v2/baskets/7781 answered with 200 in 12 ms\n'.repeat(logLines)}]]></system-out>`
    : ''
  const cases = suite.cases.map((test) => {
    const failure = test.error ? `<failure message="${test.error}">${traceOf(suite, test)}</failure>` : ''
    return `<testcase name="${test.name}" classname="${classOf(suite)}" time="${test.seconds}">${failure}${log}</testcase>\n`
  })
  return `<testsuite name="${classOf(suite)}" tests="25" time="1">\n${cases.join('')}</testsuite>\n`
}

function goPackage(suite) {
  const event = (Action, more) =>
    `${JSON.stringify({ Time: '2026-05-04T09:41:07.218Z', Action, Package: `example.com/shop/${suite.area}/${suite.name}`, ...more })}\n`
  const tests = suite.cases.map(({ name, seconds, error }) => {
    const Test = `Test_${name}`
    const lines = [
      `=== RUN   ${Test}`,
      ...(error ? [`    part_test.go:7: ${error}`] : []),
      `--- ${error ? 'FAIL' : 'PASS'}: ${Test} (${seconds}s)`,
    ]
    return (
      event('run', { Test }) +
      lines.map((line) => event('output', { Test, Output: `${line}\n` })).join('') +
      event(error ? 'fail' : 'pass', { Test, Elapsed: Number(seconds) })
    )
  })
  const ending = suite.cases.some(({ error }) => error) ? 'fail' : 'pass'
  return (
    event('start') +
    tests.join('') +
    event('output', { Output: `${ending.toUpperCase()}\n` }) +
    event(ending, { Elapsed: 1 })
  )
}

const WRITERS = {
  ...RUNNER_JSON,
  junit: (suites, { logLines }) =>
    `<testsuites time="1">\n${suites.map((suite) => junitSuite(suite, logLines)).join('')}</testsuites>`,
  go: (suites) => suites.map(goPackage).join(''),
  tap: (suites, { tests }) =>
    `TAP version 13\n${each(suites, (suite, { name, seconds, error }) => `${error ? 'not ' : ''}ok - ${suite.name} ${name}\n  ---\n  duration_ms: ${seconds * 1000}\n${error ? `  error: ${error}\n` : ''}  ...\n`).join('')}1..${tests}\n`,
  sphere: (suites) =>
    JSON.stringify(
      each(suites, (suite, { name, seconds, error }) => ({
        name,
        classname: classOf(suite),
        time: Number(seconds),
        status: error ? 'failure' : 'ok',
        failure: error || undefined,
      })),
    ),
  ctrf: (suites) =>
    JSON.stringify({
      results: {
        tests: each(suites, (suite, { name, seconds, error }) => ({
          name,
          suite: classOf(suite),
          duration: seconds * 1000,
          status: error ? 'failed' : 'passed',
          message: error || undefined,
        })),
      },
    }),
  trx: (suites) => {
    const results = each(
      suites,
      (suite, { name, seconds, error }) =>
        `<UnitTestResult testId="${suite.name}${name}" testName="${name}" duration="00:00:${seconds.padStart(6, '0')}" outcome="${error ? 'Failed' : 'Passed'}"/>\n`,
    )
    const definitions = each(
      suites,
      (suite, { name }) =>
        `<UnitTest id="${suite.name}${name}" name="${name}"><TestMethod className="${classOf(suite)}"/></UnitTest>\n`,
    )
    return `<TestRun><Results>${results.join('')}</Results><TestDefinitions>${definitions.join('')}</TestDefinitions></TestRun>`
  },
  nunit: (suites) =>
    `<test-run>${each(suites, (suite, { name, seconds, error }) => `<test-case fullname="${classOf(suite)}.${name}" duration="${seconds}" result="${error ? 'Failed' : 'Passed'}"/>\n`).join('')}</test-run>`,
  xunit: (suites) =>
    `<assembly>${each(suites, (suite, { name, seconds, error }) => `<test name="${name}" type="${classOf(suite)}" time="${seconds}" result="${error ? 'Fail' : 'Pass'}"/>\n`).join('')}</assembly>`,
}

const TYPICAL = { format: 'junit', tests: 5000, failures: 10, isSplit: true, logLines: 5 }
export const WORKLOADS = {
  small: { format: 'junit', tests: 200, failures: 2 },
  typical: TYPICAL,
  red: { ...TYPICAL, failures: 2000, logLines: 0 },
  large: { format: 'junit', tests: 100_000, failures: 100 },
  noisy: { format: 'junit', tests: 2000, failures: 10, logLines: 650 },
  ...Object.fromEntries(
    ['go', 'tap', 'sphere', 'ctrf', 'trx', 'nunit', 'xunit', ...Object.keys(RUNNER_JSON)].map((format) => [
      format,
      { format, tests: 50_000, failures: 50 },
    ]),
  ),
  'small, saving': { format: 'junit', tests: 200, failures: 2, event: 'push' },
  'large, saving': { format: 'junit', tests: 100_000, failures: 100, event: 'push' },
  'typical, 200,000 files': { ...TYPICAL, otherFiles: 200_000 },
  'typical, 2,000 entries': { ...TYPICAL, entries: 2000 },
}

export function reportsOf(workload, run) {
  const suites = suitesOf(workload, run)
  if (!workload.isSplit)
    return {
      [`reports/all.${['go', 'sphere', 'ctrf', ...Object.keys(RUNNER_JSON)].includes(workload.format) ? 'json' : 'xml'}`]:
        WRITERS[workload.format](suites, workload),
    }
  return Object.fromEntries(
    suites.map((suite) => [`reports/TEST-${suite.name}.xml`, junitSuite(suite, workload.logLines)]),
  )
}

export function sourcesOf(workload) {
  const suites = suitesOf(workload, 0)
  const pathOf = ({ area, name }) =>
    workload.format === 'go' ? `${area}/${name}/part_test.go` : `src/test/java/shop/${area}/${name}.java`
  const others = Array.from({ length: workload.otherFiles ?? 0 }, (_, index) => [
    `lib/${index % 4000}/module${index % 5003}.js`,
    '',
  ])
  const entries = Array.from(
    { length: workload.entries ?? 0 },
    (_, index) =>
      `  - classname: shop.old.Part${index}Test\n    name: ${index % 10 ? `keeps_${index}` : '"keeps*"'}\n    end_date: 2099-01-01\n`,
  )
  return {
    'go.mod': 'module example.com/shop\n',
    ...Object.fromEntries([...suites.map((suite) => [pathOf(suite), '// a test\n'.repeat(20)]), ...others]),
    ...(entries.length > 0 && { '.github/quarantine.yml': `quarantine_tests:\n${entries.join('')}` }),
  }
}
