// The benchmark's suites, as Dart's, Mocha's and RSpec's own JSON.
const casesOf = (suites) => suites.flatMap((suite) => suite.cases.map((test) => ({ ...test, suite: suite.name })))

function dart(suites) {
  let id = 0
  const events = suites.flatMap(({ name, cases }) => {
    const suiteID = ++id
    const tests = cases.flatMap((test) => {
      const testID = ++id
      return [
        {
          test: { id: testID, name: test.name, suiteID, groupIDs: [suiteID], metadata: { skip: false } },
          type: 'testStart',
        },
        ...(test.error ? [{ testID, error: test.error, stackTrace: '', isFailure: true, type: 'error' }] : []),
        { testID, result: test.error ? 'failure' : 'success', skipped: false, hidden: false, type: 'testDone' },
      ]
    })
    return [
      { suite: { id: suiteID, platform: 'vm', path: `test/${name}_test.dart` }, type: 'suite' },
      { group: { id: suiteID, suiteID, name: '' }, type: 'group' },
      ...tests,
    ]
  })
  const done = { success: !casesOf(suites).some(({ error }) => error), type: 'done' }
  return [{ protocolVersion: '0.1.1', type: 'start' }, ...events, done]
    .map((event, time) => `${JSON.stringify({ ...event, time })}\n`)
    .join('')
}

function mocha(suites) {
  const tests = casesOf(suites).map(({ suite, name, seconds, error }) => ({
    title: name,
    fullTitle: `${suite} ${name}`,
    file: `test/${suite}.js`,
    duration: seconds * 1000,
    currentRetry: 0,
    err: error ? { message: error, stack: error } : {},
  }))
  const [failures, passes] = [tests.filter(({ err }) => err.message), tests.filter(({ err }) => !err.message)]
  const counts = { tests: tests.length, passes: passes.length, pending: 0, failures: failures.length }
  return JSON.stringify({ stats: { suites: suites.length, ...counts }, tests, pending: [], failures, passes }, null, 2)
}

function rspec(suites) {
  const examples = casesOf(suites).map(({ suite, name, seconds, error }, at) => ({
    id: `./spec/${suite}_spec.rb[1:${at}]`,
    description: name,
    full_description: `${suite} ${name}`,
    status: error ? 'failed' : 'passed',
    file_path: `./spec/${suite}_spec.rb`,
    line_number: 7,
    run_time: Number(seconds),
    exception: error ? { class: 'RuntimeError', message: error, backtrace: [] } : undefined,
  }))
  const summary = {
    duration: 1,
    example_count: examples.length,
    failure_count: examples.filter(({ exception }) => exception).length,
    errors_outside_of_examples_count: 0,
  }
  return JSON.stringify({ version: '3.12.0', examples, summary })
}

export const RUNNER_JSON = { dart, mocha, rspec }
