const { randomUUID } = require('node:crypto')
const { once } = require('node:events')
const net = require('node:net')

const broken = Boolean(process.env.SHOP_BROKEN)
const sessions = []
let server

beforeAll(() => once((server = net.createServer((socket) => socket.unref()).listen(0, '127.0.0.1')), 'listening'))
afterAll(() => void server.close())

test('timeout', async () => {
  const client = net.connect(server.address().port, '127.0.0.1').unref()
  await (broken ? client.reply() : once(client, 'data'))
}, 100)

test('race', async () => {
  let stock = 0
  const add = async () => {
    for (let step = 0; step < 3000; step++) {
      const seen = stock
      for (let turns = Math.random() * 3; turns > 0; turns--) await null
      stock = seen + (broken ? 0 : 1)
    }
  }
  await Promise.all([add(), add(), add()])
  expect(stock).toBe(9000)
})

test('port', () => once(net.createServer().listen(broken ? 99999 : server.address().port, '127.0.0.1'), 'listening'))

test('logs in', () => void sessions.push({ id: randomUUID(), at: new Date() }))

test('order', () => expect(broken ? undefined : sessions).toEqual([]))
