import { fullName, isCalled } from '../../src/model/test.ts'
import { EntryIndex } from '../../src/quarantine/list.ts'

test.each([
  ['tests/test_cart.py::test_total', 'tests.test_cart', 'test_total', true],
  ['./tests/test_cart.py::TestCart::test_total', 'tests.test_cart.TestCart', 'test_total[a::b]', true],
  ['tests/test_cart.py::test_total[a::b]', 'tests.test_cart', 'test_total[a::b]', true],
  ['test/cart.test.js > cart > adds', 'test/cart.test.js', 'cart > adds', true],
  ['test/cart.test.js › cart › adds', 'test/cart.test.js', 'cart adds', true],
  ['com.acme.CartTest#total', 'com.acme.CartTest', 'total()', true],
  ['example.com/shop/cart TestTotal', 'example.com/shop/cart', 'TestTotal', true],
  ['tests/test_cart.py::test_total', 'tests.test_tax', 'test_total', false],
  ['tests/test_cart.py::test_total', 'tests.test_cart', 'test_total_twice', false],
  ['tests/test_cart.py::test_total[a]', 'tests.test_cart', 'test_total[b]', false],
])('%s names %s, %s: %s', (typed, suite, name, isMeant) => {
  const listed = new EntryIndex([{ name: typed, line: 1 }]).covering({ suite, name })
  expect([isCalled({ suite, name }, typed), listed.length]).toEqual([isMeant, Number(isMeant)])
})

test('a suite that is a file stands apart from the title', () => {
  expect(fullName({ suite: 'test/date.test.js', name: 'Date.format() pads' })).toBe(
    'test/date.test.js › Date.format() pads',
  )
})
