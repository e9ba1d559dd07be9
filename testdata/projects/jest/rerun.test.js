const { existsSync, writeFileSync } = require('node:fs')

/** True once for each name, so that a test fails and then passes when it is rerun. */
function firstTry(name) {
  const marker = `tried-${Buffer.from(name).toString('hex')}`
  const isFirst = !existsSync(marker)
  writeFileSync(marker, '')
  return isFirst
}

test('steady', () => expect(1 + 1).toBe(2))

test('at the top level', () => expect(firstTry('top')).toBe(false))

describe('cart (v2)', () => {
  for (const name of ['with  spaces', '[brackets] (a+b) > c', 'GET /cart/items', '"quoted" \'twice\'', 'crème 名']) {
    test(name, () => expect(firstTry(name)).toBe(false))
  }
})
