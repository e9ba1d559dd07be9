const assert = require('node:assert')
const { discount, total } = require('../src/cart')

require('../src/missing')
