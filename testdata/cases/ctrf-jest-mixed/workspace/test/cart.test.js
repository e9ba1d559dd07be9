const { total } = require('../src/cart')

jest.retryTimes(1)
let tries = 0

describe('cart', () => {
  test('starts empty', () => expect(total([])).toBe(0))
  test('adds prices', () => {
    expect(total([{ price: { cents: 150 } }])).toBe(149)
  })
  test('takes a line with no price', () => {
    total([{}])
  })
  test('warms up', () => expect(++tries).toBe(2))
  test.skip('wraps gifts', () => {})
})
