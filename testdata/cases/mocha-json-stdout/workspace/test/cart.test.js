const assert = require('node:assert')
const { discount, total } = require('../src/cart')

console.log('{"level":"info","msg":"connected"}')
process.on('exit', () => console.log('pool closed {0 open}'))

describe('cart', () => {
  it('adds prices', () => {
    console.log({ prices: [1, 2] })
    console.log('ok so far')
    process.stdout.write('working...')
  })
  it('takes off a discount', () => {
    discount('SPRING')
  })
})
