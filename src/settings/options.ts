import * as v from 'valibot'
import { DEFAULT_QUARANTINE } from '../quarantine/load.ts'
import { splitPatterns } from '../reports/find.ts'
import { FORMAT_NAMES } from '../reports/formats.ts'
import { PRESETS } from '../run/selection.ts'

export interface Option<T = unknown> {
  description: string
  /** What it takes, for the message that refuses another value. */
  takes: string
  schema: v.GenericSchema<string, T>
  default: string
}

const trimmed = v.pipe(v.string(), v.trim())
const lowered = v.pipe(trimmed, v.toLowerCase())

const text = (description: string, fallback = ''): Option<string> => ({
  description,
  takes: 'text',
  schema: trimmed,
  default: fallback,
})

const YES = ['true', 'yes', 'on', '1']
export const TAKES_BOOLEAN = 'true or false'
const flag = (description: string, fallback = false): Option<boolean> => ({
  description,
  takes: TAKES_BOOLEAN,
  schema: v.pipe(
    lowered,
    v.picklist([...YES, 'false', 'no', 'off', '0']),
    v.transform((value) => YES.includes(value)),
  ),
  default: String(fallback),
})

export const choice = <const T extends string>(description: string, values: readonly T[], fallback: T): Option<T> => ({
  description,
  takes: `one of ${values.join(', ')}`,
  schema: v.pipe(lowered, v.picklist(values)),
  default: fallback,
})

export const wholeNumber = (description: string, least: number, most: number, fallback: number): Option<number> => ({
  description,
  takes: `a whole number from ${least} to ${most}`,
  schema: v.pipe(trimmed, v.digits(), v.transform(Number), v.minValue(least), v.maxValue(most)),
  default: String(fallback),
})

const exitStatus = v.union([
  v.pipe(lowered, v.picklist(['failure', 'cancelled', 'skipped'])),
  v.pipe(
    lowered,
    v.literal('success'),
    v.transform(() => 0),
  ),
  v.pipe(trimmed, v.regex(/^-?\d{1,10}$/), v.transform(Number)),
  v.pipe(
    trimmed,
    v.literal(''),
    v.transform(() => 'unknown' as const),
  ),
])

/** Every input of the action. `action.yml`, the reference and the command line's options are made from this. */
const RETRY_COUNT = wholeNumber('', 0, 20, 0)

export const OPTIONS = {
  report: {
    ...text(
      'Report files, globs or folders, separated by newlines or by commas outside braces. `!` excludes. A folder means the `.xml` files under it.',
    ),
    schema: v.pipe(v.string(), v.transform(splitPatterns)),
  },
  format: choice(
    `The reports' format: ${FORMAT_NAMES.map((name) => `\`${name}\``).join(', ')}. \`auto\` goes by content, never by file name.`,
    ['auto', ...FORMAT_NAMES],
    'auto',
  ),
  'test-outcome': {
    description:
      "How the tests ended: the test step's `outcome`, or an exit code. It lets Gate catch failures that the report does not show.",
    takes: 'success, failure, cancelled, skipped or an exit code',
    schema: exitStatus,
    default: '',
  },
  quarantine: text(
    "The quarantine file: a path from the repository's root, or a URL. Only the default may be absent. Empty means no list.",
    DEFAULT_QUARANTINE,
  ),
  'auto-quarantine': flag('Forgive failures that the history shows to be flakes.', true),
  'report-only': flag('Report the verdict, with a neutral check, but never fail.'),
  'fail-on-not-run': flag('Block when a crash or fail-fast kept tests from running.'),
  'fail-on-silenced': flag(
    'Block when a change skips a test that passes on the default branch, or quarantines one that it breaks.',
  ),
  partial: flag(
    'The run covers some tests on purpose. Having none is fine, absent tests are neither not-run nor removed, and the run is no baseline.',
  ),
  'duplicate-names': choice(
    "`retries` reads same-named entries of one `<testsuite>` as attempts of one test, as Gradle's retry plugin writes them, and every later run of a Go package too.",
    ['distinct', 'retries'],
    'distinct',
  ),
  'allow-stale': flag('Read reports that are older than the job, such as those restored from a build cache.'),
  name: text("Names the check, and sets this step's history apart from others in the job."),
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the runner expands it
  matrix: text("The job's matrix values, which are part of the history's identity.", '${{ toJSON(matrix) }}'),
  'history-key': text("Replaces the history's whole identity, so that different workflows can share one history."),
  'history-dir': text('Keep histories under this folder, not in the Actions cache.'),
  backup: flag(
    'Also keep the history as an artifact, which outlives the cache. Restoring it needs `actions: read`.',
    true,
  ),
  'working-directory': text(
    'Where `report` is resolved and the tests start. The repository is the checkout around it.',
    '.',
  ),
  check: choice(
    'When to create a check run: `always`, `on-failure` (and to replace a red one on a re-run) or `never`. Without one, annotations go out as workflow commands.',
    ['always', 'on-failure', 'never'],
    'always',
  ),
  redact: text('More values to hide, one a line.'),
  run: text(
    'A bash script that runs the tests. Gate finds the results of the runners that it drives. For any other, set `report`, or print the report to stdout.',
  ),
  retries: {
    description:
      'How many times to rerun a failed test. `auto` settles each failure of a driven runner, and reruns nothing on any other.',
    takes: `auto, or ${RETRY_COUNT.takes}`,
    schema: v.union([v.pipe(lowered, v.literal('auto')), RETRY_COUNT.schema]),
    default: 'auto',
  } as Option<number | 'auto'>,
  'repeat-new': wholeNumber(
    'How many more times to run each test that a pull request adds. Mixed results block.',
    0,
    100,
    0,
  ),
  drive: flag('Hook into the runners that `run` starts.', true),
  'rerun-args': text(
    `The arguments that choose tests, with \`{tests}\` where the names go, or a preset: ${Object.keys(PRESETS)
      .map((name) => `\`${name}\``)
      .join(', ')}. Only a runner that Gate does not drive needs them, and \`{tests}\` turns driving off.`,
  ),
  'rerun-separator': { ...text('What joins the names in `{tests}`.', '|'), schema: v.string() },
  'sphere-report': text(
    'Also write the tests there as a Sphere Engine `report.json`. Defaults to `$SE_PATH_FINAL_TESTS_REPORT`.',
  ),
  dashboard: text('Also write the dashboard there, as one HTML file.'),
  'dashboard-output': flag("Add the failed tests' captured output to the dashboard, which must then stay private."),
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the runner expands it
  token: text('For the check run, and for reading a backup.', '${{ github.token }}'),
} satisfies Record<string, Option>

export type OptionName = keyof typeof OPTIONS
