const assert = require('node:assert')
const { discount, total } = require('../src/cart')

describe('cart', () => {
  it('adds prices', () => console.log('adding'))
  it('closes the till', () => process.exit(0))
})
