const assert = require('node:assert')
const { discount, total } = require('../src/cart')

describe('cart', () => {
  it('adds prices', () => assert.equal(total([1, 2]), 3))
  it('rounds a café bill', () => {
    assert.strictEqual(total([0.1, 0.2]), 0.3)
  })
  it('waits for the courier', (done) => {}).timeout(20)
  it('expires')
  describe('coupons', () => {
    it('takes off a discount', () => {
      discount('SPRING')
    })
    it('stacks', function () {
      this.skip()
    })
  })
})
