import { notRunTest } from '../history/absent.ts'
import { Misuse } from '../model/problem.ts'
import { readingsOf } from '../model/spellings.ts'
import { isCalled, type Test } from '../model/test.ts'
import type { Setting } from './attempt.ts'
import { underOrders } from './chosen.ts'
import { drivenLab } from './driven-lab.ts'
import { ask, hasRun, type Lab } from './lab.ts'
import { scriptLab } from './script-lab.ts'
import type { Selector } from './selection.ts'

/** The names that the test may have by itself, since any dot may be where its suite ends. */
function ownNamesOf(typed: string): string[] {
  const afterDots = Array.from(typed.matchAll(/\./g), ({ index }) => typed.slice(index + 1))
  return [...new Set([typed, ...readingsOf(typed).map(({ name }) => name), ...afterDots])]
}

/** A path may start elsewhere than its runner's suites do. */
function meantBy(typed: string, tests: readonly Test[]): Test[] {
  const ran = tests.filter(hasRun)
  const exact = ran.filter((test) => isCalled(test, typed) || test.rawName === typed)
  const readings = readingsOf(typed)
  const isNear = (test: Test) =>
    readings.some(({ suite, name }) => test.name === name && (test.suite.endsWith(suite) || suite.endsWith(test.suite)))
  return exact.length > 0 ? exact : ran.filter(isNear)
}

/** Runs one test many times, each in a fresh process. Gives each attempt's results: several, where the test has rows. */
export async function stress(
  setting: Setting,
  typed: string,
  times: number,
  selector: Selector | undefined,
): Promise<Test[][]> {
  const attempts: Test[][] = []
  const repeat = async (lab: Lab, tests: readonly Test[]) => {
    while (attempts.length < times) {
      const seen = await ask(lab, { scope: 'alone', tests, without: [], unfinished: [] })
      const results = meantBy(
        typed,
        seen.flatMap(({ run }) => run.tests),
      )
      if (results.length === 0) return
      attempts.push(results)
    }
  }

  if (selector) {
    const { suite = '', name = typed } = /::|#|>|›/.test(typed) ? (readingsOf(typed)[0] ?? {}) : {}
    await repeat(scriptLab(setting, selector, []), [
      notRunTest({ suite, name, group: { name: suite, isGoPackage: false } }),
    ])
  } else {
    await underOrders(
      setting,
      ownNamesOf(typed).map((name) => ({ name })),
      async ({ start, end, run }) => {
        const found = attempts.length === 0 ? meantBy(typed, run.tests) : []
        if (!start || found.length === 0) return 'as-is'
        attempts.push(found)
        await repeat(drivenLab(start, end?.memo, setting), found)
        // What follows the tests in the script is no part of this.
        return 'fail'
      },
    )
  }
  if (attempts.length === 0) {
    throw new Misuse(
      `The command ran no test "${typed}". Give its name bare, as suite.name or as its runner prints it. A runner that Gate does not drive needs --report and --rerun-args.`,
    )
  }
  return attempts
}
