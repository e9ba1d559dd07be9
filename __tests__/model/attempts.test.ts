import * as fc from 'fast-check'
import { outcomeOf } from '../../src/model/attempts.ts'
import { runsOf } from '../support/tools.ts'

const KINDS = { p: 'passed', s: 'skipped', f: 'failed', c: 'crashed' }
/** A letter for each attempt, and a space between trials. */
const attemptsOf = (text) =>
  text.split(' ').flatMap((letters, trial) => [...letters].map((letter) => ({ kind: KINDS[letter], trial })))

test.each([
  ['', 'not-run'],
  ['s', 'skipped'],
  ['fp', 'recovered'],
  ['cfp', 'recovered'],
  ['pf', 'passed'],
  ['fpf', 'recovered'],
  ['fs', 'failed'],
  ['sf', 'failed'],
  ['cf', 'failed'],
  ['fc', 'crashed'],
  ['p f', 'failed'],
  ['f p', 'failed'],
  ['fp p', 'recovered'],
  ['fp ff', 'failed'],
  ['s p', 'passed'],
])('the attempts "%s" are %s', (text, outcome) => expect(outcomeOf(attemptsOf(text))).toBe(outcome))

test('a test fails exactly when some trial failed and never passed', () => {
  const trials = fc.array(fc.string({ unit: fc.constantFrom(...Object.keys(KINDS)), minLength: 1 }), { minLength: 1 })
  const property = fc.property(trials, (some) => {
    const hasFailed = /failed|crashed/.test(outcomeOf(attemptsOf(some.join(' '))))
    expect(hasFailed).toBe(some.some((trial) => /[fc]/.test(trial) && !trial.includes('p')))
  })
  fc.assert(property, runsOf(500))
})
