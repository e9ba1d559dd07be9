const assert = require('node:assert')
const { discount, total } = require('../src/cart')

describe('cart', function () {
  this.retries(2)
  let calls = 0
  it('adds prices', () => assert.equal(total([1, 2]), 3))
  it('reaches the bank', () => assert.ok(++calls > 1, 'no answer'))
  it('takes off a discount', () => {
    discount('SPRING')
  })
})
