import * as fc from 'fast-check'
import { forPublishing } from '../../src/redact/publishing.ts'
import { Redactor } from '../../src/redact/redactor.ts'
import { runsOf } from '../support/tools.ts'

test.each([
  [
    "{'region': 'north', 'SECRET_KEY': 'k#9v$2m!x7(q@w\\'4e', 'n': 1}",
    "{'region': 'north', 'SECRET_KEY': '***', 'n': 1}",
  ],
  ['{"dbPassword":"a b, c","user":"ci"}', '{"dbPassword":"***","user":"ci"}'],
  ['"{\\"token\\":\\"x9!\\",\\"user\\":\\"ci\\"}"', '"{\\"token\\":\\"***\\",\\"user\\":\\"ci\\"}"'],
  ["Config(host='north', passwd=b'p4ss!')", "Config(host='north', passwd=b'***')"],
  ["assert password == 'hunter2!'", "assert password == '***'"],
  ['{:api_key=>"q1!w2"}', '{:api_key=>"***"}'],
  ['{User:ci Password:Tr0ub4dor&3 Host:north}', '{User:ci Password:*** Host:north}'],
  ['password: Tr0ub4dor&3', 'password: ***'],
  [
    '401 for https://north.example.com/v1?access_token=a81fk29&page=2',
    '401 for https://north.example.com/v1?access_token=***&page=2',
  ],
  ['Server=north;Pwd=two words&3;Port=1', 'Server=north;Pwd=***;Port=1'],
  ['DB_PASSWORD=Tr0ub4dor&3 make test', 'DB_PASSWORD=*** make test'],
  ["Command '['mysql', '--password', 'p4ss!']' failed", "Command '['mysql', '--password', '***']' failed"],
  ['<ns:Password>p4ss!</ns:Password>', '<ns:Password>***</ns:Password>'],
  [
    "assert 'k#9v$2...w4e!' == 1\n secret = 'k#9v$2m!x7(q@w4e!'\n + k#9v$2m!x7(q@w4e!",
    "assert '***...***' == 1\n secret = '***'\n + ***",
  ],
  [
    "assert 'q7Zk2LmX9vB4...6pD3fH5jS0aG' == 'expected-key...-fixture-file'",
    "assert '***' == 'expected-key...-fixture-file'",
  ],
])('%j is published as %j', (text, published) => expect(forPublishing(text)).toBe(published))

test.each([
  "Unexpected token '<'",
  'Unexpected token: }',
  'invalid token: expired',
  '--- PASS: TestCart (0.01s)',
  'passed: 3, tokens=5, author: someone, bypass=on',
  'password=None',
  'tests/test_token.py:12: AssertionError',
  'auth::login::rejects_blank failed',
  'auth_token::refresh failed',
  'Loading...please wait',
])('%j is published as it is', (text) => expect(forPublishing(text)).toBe(text))

test('however a runner shortens a known secret, no part of it that could matter is left', () => {
  const secret = 'Q7ZK2LMX9VB4NR8TY1WC6PD3FH5JS0AG'
  const cut = fc.integer({ min: 4, max: 15 })
  const property = fc.property(cut, cut, fc.constantFrom('...', '…'), (head, tail, dots) => {
    const text = `got '${secret.slice(0, head)}${dots}${secret.slice(-tail)}', and ${dots}${secret.slice(head, head + 8)} too`
    expect(new Redactor([secret]).clean(text)).toBe(`got '***${dots}***', and ${dots}*** too`)
  })
  fc.assert(property, runsOf(200))
})

test.each(['it\\\'s "a\\\\b" <&>!', 'it%27s+%22a%5Cb%22+%3C%26%3E%21', "it's &quot;a\\b&quot; &lt;&amp;&gt;!"])(
  'a known password with punctuation is masked as %s',
  (spelling) => {
    expect(new Redactor(['it\'s "a\\b" <&>!']).clean(`(${spelling})`)).toBe('(***)')
  },
)

test('a secret that is a plain word is masked in text, but not in a name or a path', () => {
  const redactor = new Redactor([], ['payments'])
  expect(redactor.clean('refused "payments" at src/payments/payments.py in com.acme.payments.Cart: payments.')).toBe(
    'refused "***" at src/payments/payments.py in com.acme.payments.Cart: ***.',
  )
  expect(redactor.cleanName('payments are captured')).toBe('payments are captured')
})
