// Maven and TestNG write these files unasked, beside JUnit reports of the same tests, so most are safe to skip.
// A glob gives them after those reports, by their names.
import { dirname, sep } from 'node:path'
import { hasFailed, type Test } from '../../model/test.ts'
import type { Intake } from '../intake.ts'
import { Unreadable } from '../reader.ts'
import { refusal } from './refusal.ts'

/** The tests read so far from the folder of the current report, or from below it. */
function testsBeside({ report, tests }: Intake): Test[] {
  const folder = dirname(report.path) + sep
  return tests.filter(({ group }) => group.report.startsWith(folder))
}

/** Throws unless the JUnit reports beside it account for what it says. `element` is the text from its root on. */
export function refuseTestngResults(element: string, intake: Intake): void {
  const count = (name: string) => Number(new RegExp(`^[^>]*\\s${name}\\s*=\\s*["'](\\d+)`).exec(element)?.[1])
  const beside = testsBeside(intake)
  const isAccountedFor = count('failed') === 0 ? beside.length > 0 || count('total') === 0 : beside.some(hasFailed)
  if (isAccountedFor) throw new Unreadable('foreign', "is TestNG's copy of the JUnit reports beside it")
  throw refusal({ what: "TestNG's own XML", instead: 'Read the JUnit reports that TestNG writes to junitreports' })
}

/** Throws if it tells of a failure that the JUnit reports beside it do not. */
export function refuseFailsafeSummary(element: string, intake: Intake): void {
  // A fork that dies or times out leaves no JUnit report.
  if (/^[^>]*\stimeout\s*=\s*["']true|<failureMessage(?:\s[^>]*[^/>])?>\s*(?!<\/)\S/.test(element))
    throw new Unreadable('incomplete-run', "says that Failsafe's tests died or timed out. See the test step's log")
  if (/<(?:errors|failures)>\s*[1-9]/.test(element) && !testsBeside(intake).some(hasFailed))
    throw new Unreadable('suite-failure', 'declares failures, but no report beside it shows one')
}
