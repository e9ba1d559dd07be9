const assert = require('node:assert')
const { discount, total } = require('../src/cart')

describe('coupons', () => {
  before(() => {
    discount('SETUP')
  })
  it('stacks', () => {})
  it('expires', () => {})
})

describe('cart', () => {
  afterEach(function empty() {
    discount('CLEANUP')
  })
  it('adds prices', () => assert.equal(total([1, 2]), 3))
  it('starts empty', () => assert.equal(total([]), 0))
})
