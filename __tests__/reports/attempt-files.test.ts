import { folderWith } from '../support/files.ts'
import { fails, junit } from '../support/reports.ts'
import { outcomes, Repository } from '../support/repository.ts'

function judged(reports) {
  const files = Object.entries(reports).map(([path, tests]) => [path, typeof tests === 'string' ? tests : junit(tests)])
  return new Repository().judgeFolder(folderWith(Object.fromEntries(files)), { report: '**/*.xml' })
}

const [RED, GREEN] = [{ a: fails() }, { a: 'pass' }]
const DIED =
  '<testsuite errors="1"><testcase name="cart/test"><error message="exited with error code 1"/></testcase></testsuite>'
const bazel = (...attempts) =>
  Object.fromEntries(
    attempts.map((tests, at) => [
      at === attempts.length - 1 ? 't/test.xml' : `t/test_attempts/attempt_${at + 1}.xml`,
      tests,
    ]),
  )

test.each([
  ['a failure and a pass', bazel(RED, GREEN), ['a: recovered']],
  [
    'a pass that the last attempt undoes',
    bazel({ ...GREEN, b: fails() }, { ...RED, b: 'pass' }),
    ['a: failed', 'b: recovered'],
  ],
  ['a death and a pass', bazel(DIED, GREEN), ['a: passed']],
  ['a failure and a death', bazel(RED, DIED), ['a: failed', 'cart/test: failed']],
  ['a failed test that the last attempt lacks', bazel(RED, { b: 'pass' }), ['a: failed', 'b: passed']],
  ["another target's pass", { 't/test_attempts/attempt_1.xml': RED, 'u/test.xml': GREEN }, ['a: passed', 'a: failed']],
  [
    'a last attempt that was moved',
    { 'r/Retries/x/1/s.xml': { ...RED, b: 'pass' }, 'r/s.xml': GREEN },
    ['a: recovered', 'b: passed'],
  ],
  ['attempt 10 after attempt 9', { 'r/Retries/x/9/s.xml': RED, 'r/Retries/x/10/s.xml': GREEN }, ['a: recovered']],
  [
    'a pass that two series could claim',
    { 'r/Retries/x/1/s.xml': RED, 'r/Retries/y/1/s.xml': RED, 'r/s.xml': GREEN },
    ['a: passed', 'a: failed', 'a: failed'],
  ],
])('attempts in files of their own: %s', async (_, reports, expected) => {
  expect(outcomes(await judged(reports))).toEqual(expected)
})

test('a copy of the last attempt is no further attempt', async () => {
  const { plain } = await judged({ 'r/Retries/x/1/s.xml': RED, 'r/Retries/x/2/s.xml': RED, 'r/s.xml': RED })
  expect(plain.judged.map(({ attempts }) => attempts.length)).toEqual([2])
})

test('a cut-off report blocks, unless a whole attempt follows it', async () => {
  const cut = junit(GREEN).slice(0, -4)
  const verdicts = [bazel(cut, GREEN), bazel(GREEN, cut), { 'r/Retries/x/1/s.xml': cut, 'r/s.xml': GREEN }]
  expect(await Promise.all(verdicts.map(async (reports) => (await judged(reports)).verdict))).toEqual([
    'pass',
    'fail',
    'fail',
  ])
})
