exports.total = (prices) => prices.reduce((sum, price) => sum + price, 0)

exports.discount = (code) => {
  throw new RangeError(`unknown code ${code}`)
}
