import { Unreadable } from '../reader.ts'

/** A kind of test report that Gate knows and does not read. */
export interface Unread {
  what: string
  /** How to get a report that Gate reads. */
  instead: string
}

/** Unlike a file that is no report, this blocks even when a glob caught it, since it may hold a failure. */
export const refusal = ({ what, instead }: Unread): Unreadable =>
  new Unreadable(
    'malformed-report',
    `is ${what}, which Gate does not read. ${instead}, and leave this file out of the report input, as with a "!" pattern`,
  )

export const ALLURE: Unread = { what: 'an Allure result', instead: "Turn on the test runner's own JUnit reporter" }
export const CATCH2: Unread = { what: "Catch2's own report", instead: 'Run with --reporter junit' }
export const CUCUMBER: Unread = { what: "Cucumber's JSON", instead: "Add Cucumber's junit formatter" }
export const ROBOT: Unread = { what: "Robot Framework's output", instead: 'Run with --xunit xunit.xml' }
