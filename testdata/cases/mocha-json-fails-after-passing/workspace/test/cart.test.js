const assert = require('node:assert')
const { discount, total } = require('../src/cart')

describe('cart', () => {
  it('saves', (done) => {
    done()
    setTimeout(done, 5)
  })
  it('loads', (done) => setTimeout(done, 50))
})
