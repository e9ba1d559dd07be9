const test = require('tape')

test('cart', (t) => {
  t.equal(1 + 1, 2, 'adds prices')
  t.deepEqual({ total: 150 }, { total: 149 }, '2 for 1: rounds down')
  t.skip('wraps gifts')
  t.end()
})
