import { secondsToMs } from '../durations.ts'
import { ownMessage } from '../failure-text.ts'
import { groupsByName } from '../groups.ts'
import type { Intake } from '../intake.ts'
import { asObject, asText, jsonDocument, jsonReader } from '../json.ts'
import { type Reader, Unreadable } from '../reader.ts'
import { refuseListOf } from '../unread/json.ts'

/** Sphere Engine's `report.json`: a list of tests. */
export function sphereReader(intake: Intake): Reader {
  const groupNamed = groupsByName(intake)
  let count = 0
  const onTest = (value: unknown) => {
    const isFirst = ++count === 1
    if (isFirst) refuseListOf(asObject(value))
    const { name, status, time, classname, failure, error } = asObject(value)
    if (isFirst && (status === undefined || name === undefined)) {
      throw new Unreadable('foreign', 'is a JSON list, but not of tests with a "name" and a "status"')
    }
    const suite = asText(classname)
    const found = { group: groupNamed(suite), suite, name: asText(name), durationMs: secondsToMs(asText(time)) }
    const outcome = asText(status).trim().toLowerCase()
    if (outcome === 'ok') return intake.add(intake.quiet(found, 'passed'))
    if (outcome !== 'failure' && outcome !== 'error') {
      const given = `the status "${asText(status)}" in entry ${count}`
      throw new Unreadable('malformed-report', `has ${given}; a status is "ok", "failure" or "error"`)
    }
    const trace = intake
      .trace()
      .add(asText(failure) || asText(error))
      .text()
    const failures = [intake.failure(ownMessage('', trace), trace)]
    intake.add(intake.failing(found, { failures, errored: outcome === 'error' }))
  }
  return jsonReader(jsonDocument([{ '$.*': onTest }], () => {}))
}
