import { createHash } from 'node:crypto'
import * as fc from 'fast-check'
import { Excerpt } from '../../src/redact/excerpt.ts'
import { maskRandomStrings } from '../../src/redact/random-strings.ts'
import { Redactor } from '../../src/redact/redactor.ts'
import { secretsInEnvironment } from '../../src/redact/secrets.ts'
import { FUZZ_MS, runsOf } from '../support/tools.ts'

const SECRET = 'p@ss "w0rd"/+$&'
const redactor = new Redactor([SECRET, 'first-line\nsecond-line'])

test.each([
  [`a ${SECRET} b`, 'a *** b'],
  [`a ${encodeURIComponent(SECRET)} b`, 'a *** b'],
  [JSON.stringify(SECRET), '"***"'],
  [`a ${btoa(SECRET)} b`, 'a *** b'],
  [`${SECRET.slice(0, 4)}\x1b[31m${SECRET.slice(4)}`, '***'],
  ['  second-line', '  ***'],
  [`ghp_${'a1'.repeat(18)}`, '***'],
  ['postgres://app:hunter@2@db/shop', 'postgres://app:***@db/shop'],
  [`Authorization: Bearer ${'a'.repeat(20)}`, 'Authorization: Bearer ***'],
  [`-----BEGIN RSA PRIVATE ${'KEY'}-----\nAAAA\nBBBB\n-----END`, '***-----END'],
  ['#x1B[31mred&#27;[0m \x07\u202e\x1b]0;title\x07a\r\nb', 'red a\nb'],
  ['http://localhost:8080/@scope #1', 'http://localhost:8080/@scope #1'],
])('%j becomes %j', (text, clean) => expect(redactor.clean(text)).toBe(clean))

test('variables are secret by their names, but paths, flags and stock passwords are not', () => {
  const env = {
    DB_PASSWORD: 'one-secret',
    NPM_TOKEN: 'two-secret',
    STRIPE_KEY: 'three-secret',
    TOKEN_FILE: '/run/token',
    PWD: '/home/shop',
    USE_TOKEN: 'true',
    POSTGRES_PASSWORD: 'postgres',
    SSH_AUTH_SOCK: '/run/agent',
  }
  expect(secretsInEnvironment(env)).toEqual(['one-secret', 'two-secret', 'three-secret'])
})

test(
  'however text arrives and is cut, no part of a secret is left',
  () => {
    const secret = 'QWERTYUIOPASDFGHJKL'
    const pieces = fc.array(
      fc.oneof(
        fc.nat(30_000).map((length) => '.'.repeat(length)),
        fc.nat(2000).map((times) => secret.repeat(times)),
      ),
    )
    const property = fc.property(
      pieces,
      fc.integer({ min: 100, max: 70_000 }),
      fc.nat(5000),
      fc.nat(5000),
      (parts, chunk, head, tail) => {
        const [text, excerpt] = [parts.join(''), new Excerpt(new Redactor([secret]), head, tail)]
        for (let start = 0; start < text.length; start += chunk) excerpt.add(text.slice(start, start + chunk))
        expect(excerpt.text()).not.toMatch(/[A-Z]/)
        expect(excerpt.text().length).toBeLessThanOrEqual(head + tail + 3)
      },
    )
    fc.assert(property, runsOf(300))
  },
  FUZZ_MS + 120_000,
)

test.each(['base64', 'base64url', 'hex'])(
  'at least 99 in 100 random keys of 32 characters in %s are masked',
  (encoding) => {
    const keys = Array.from({ length: 1000 }, (_, index) =>
      createHash('sha256').update(String(index)).digest(encoding).slice(0, 32),
    )
    expect(keys.filter((key) => maskRandomStrings(key) === '***').length).toBeGreaterThanOrEqual(990)
  },
)

test.each([
  'rejectsCartWithExpiredCoupon12',
  'src/test/java/com/acme/CartTest',
  'ERR_HTTP2_STREAM_ERROR_CANCELLED',
  'test_captures_after_3ds_challenge',
  'XMLHttpRequestAbortedError',
  'TestS3Upload/eu-west-1/v2',
  'should_add_up_to_10_of_it_in_a_go',
])('%s is no key', (name) => expect(maskRandomStrings(name)).toBe(name))
