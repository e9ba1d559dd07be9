const escapeXml = (text) => text.replace(/[&<>"\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)

export const SOURCES = {
  'tests/test_cart.py': '# tests\n',
  'go.mod': 'module example.com/shop\n',
  'cart/cart_test.go': '// tests\n',
}

export const fails = (message = 'AssertionError: totals differ', more = {}) => ({ message, ...more })
export const recovers = (message) => fails(message, { tag: 'flakyFailure' })

/** A report from `{ name: 'pass' | 'skip' | seconds | fails(…) }`. */
export function junit(tests, classname = 'tests.test_cart') {
  const cases = Object.entries(tests).map(([name, test]) => {
    const { message, tag = 'failure', line = 12, stdout, seconds = typeof test === 'number' ? test : 0.01 } = test
    const failure =
      message === undefined ? '' : `<${tag} message="${escapeXml(message)}">tests/test_cart.py:${line}: Error</${tag}>`
    const inner =
      (test === 'skip' ? '<skipped/>' : failure) + (stdout ? `<system-out>${escapeXml(stdout)}</system-out>` : '')
    return `<testcase classname="${classname}" name="${escapeXml(name)}" time="${seconds}">${inner}</testcase>\n`
  })
  return `<testsuite name="${classname}">\n${cases.join('')}</testsuite>\n`
}

/** A `go test -json` stream from `[action, test, output]` rows. */
export const goEvents = (rows, Package = 'example.com/shop/cart') =>
  rows.map(([Action, Test, Output]) => `${JSON.stringify({ Action, Package, Test, Output })}\n`).join('')

/** A package's run from `{ name: 'pass' | 'fail' | 'exit' }`. An exit ends it. */
export function goTest(tests, { cached = false, name = 'example.com/shop/cart' } = {}) {
  const rows = [['start']]
  for (const [test, outcome] of Object.entries(tests)) {
    rows.push(['run', test])
    if (outcome === 'exit') return goEvents([...rows, ['fail']], name)
    if (outcome === 'fail') rows.push(['output', test, '    cart_test.go:1: got 3 items, want 2\n'])
    rows.push([outcome, test])
  }
  const ending = Object.values(tests).includes('fail')
    ? [['output', undefined, 'FAIL\n'], ['fail']]
    : [
        ['output', undefined, 'PASS\n'],
        ['output', undefined, `ok  \t${name}\t${cached ? '(cached)' : '0.1s'}\n`],
        ['pass'],
      ]
  return goEvents([...rows, ...ending], name)
}

/** JSON is YAML. */
export const listing = (...entries) =>
  JSON.stringify({ quarantine_tests: entries.map((entry) => (typeof entry === 'string' ? { name: entry } : entry)) })

export const many = (count, prefix, test) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${prefix}_${index}`, test]))
