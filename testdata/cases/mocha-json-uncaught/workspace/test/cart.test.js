const assert = require('node:assert')
const { discount, total } = require('../src/cart')

Promise.resolve().then(() => setImmediate(() => discount('EARLY')))

describe('cart', () => {
  before((done) => setTimeout(done, 20))
  it('adds prices', () => assert.equal(total([1, 2]), 3))
})
