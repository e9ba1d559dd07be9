import { Command, CommanderError } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { Misuse, messageOf } from '../model/problem.ts'
import { OPTIONS, type OptionName } from '../settings/options.ts'
import { redactorFor } from '../settings/settings.ts'
import { judgeAndPrint } from './judge.ts'
import { addInputs, addOption, JUDGING, settingsFrom, typedOptions, withPlainFlags, withReports } from './options.ts'
import { printAside } from './output.ts'
import { replay } from './replay.ts'
import { rerun, run } from './run.ts'
import { compare, DAYS, dashboard, RUNS, stats, testHistory } from './statistics.ts'
import { stress, TIMES } from './stress.ts'

const MISUSE = 2
const JSON_FLAG = ['--json', 'Print JSON.'] as const

const program = new Command('gate')
  .description('Tells real test failures from flaky, quarantined, crashed and not-run tests.')
  .version(manifest.version)
  .addHelpText('after', "\nExit codes: 0 pass, 1 fail, 2 misuse. For a command's options: gate COMMAND --help")
  .configureHelp({
    subcommandTerm: (command) => `${command.name()} ${command.usage().replace('[options]', '').trim()}`,
  })
  .exitOverride()

function command(usage: string, description: string, example: string, inputs: readonly OptionName[]): Command {
  return addInputs(program.command(usage).description(description), inputs).addHelpText(
    'after',
    `\nExample:\n  ${example}`,
  )
}

const judging = (usage: string, description: string, example: string, inputs: OptionName[]) =>
  command(usage, description, example, [...inputs, ...JUDGING, 'sphere-report', 'dashboard', 'dashboard-output'])
    .option('--record', 'Add this run to the history.')
    .option('--commit <id>', 'The commit that was tested. Default: HEAD, unless there are uncommitted changes')
    .option(...JSON_FLAG)

const check = judging(
  'check <report...>',
  'Judge test reports: files, globs or folders.',
  'gate check "build/**/TEST-*.xml" --record',
  ['test-outcome'],
)
check.action(async (report: string[]) => {
  const typed = typedOptions(check)
  await judgeAndPrint(withReports(settingsFrom(typed), report), typed)
})

const running = judging('run <command...>', 'Run tests, settle their failures, and judge them.', 'gate run -- pytest', [
  'report',
  'retries',
  'repeat-new',
  'drive',
  'rerun-args',
  'rerun-separator',
])
running.usage('[options] -- <command...>').action((argv: string[]) => run(argv, typedOptions(running)))

const rerunning = command('rerun', 'Rerun tests of the last "gate run".', 'gate rerun --test TestCheckout', [
  'rerun-args',
  'rerun-separator',
  'redact',
])
  .option('--failed', 'The failed, crashed and not-run tests. This is the default.')
  .option('--test <name...>', 'These tests: bare, as suite.name, or as their runner prints them.')
  .option(...JSON_FLAG)
rerunning.action(({ test = [] }: { test?: string[] }) => rerun(test, typedOptions(rerunning)))

const stressing = program
  .command('stress <test> <command...>')
  .usage('<test> [options] -- <command...>')
  .description('Repeat one test, and group its failures.')
  .addHelpText('after', '\nExample:\n  gate stress tests/test_cart.py::test_total --times 20 -- pytest')
addOption(stressing, 'times', TIMES)
for (const name of ['working-directory', 'report', 'format', 'rerun-args', 'redact'] as const)
  addOption(stressing, name, OPTIONS[name])
stressing.option(...JSON_FLAG).action((name: string, argv: string[]) => stress(name, argv, typedOptions(stressing)))

const replaying = command(
  'replay <manifest>',
  'Backtest or seed a history, from a JSON line for each run.',
  'gate replay runs.jsonl',
  JUDGING,
)
replaying.action((path: string) => replay(path, typedOptions(replaying)))

const overview = command(
  'stats',
  'Show pass rate, flaky and slow tests, and duration regressions.',
  'gate stats --days 7',
  ['quarantine'],
)
addOption(overview, 'days', DAYS)
overview.option(...JSON_FLAG).action(() => stats(typedOptions(overview)))

const oneTest = command(
  'history <test>',
  "Show one test's results, durations and failures.",
  'gate history tests.test_cart.test_total',
  [],
)
addOption(oneTest, 'days', DAYS)
oneTest.option(...JSON_FLAG).action((name: string) => testHistory(name, typedOptions(oneTest)))

const comparing = command(
  'compare <commit>',
  'Compare the runs before a commit with those from it on.',
  'gate compare 4f2a91c --runs 10',
  [],
)
addOption(comparing, 'runs', RUNS)
comparing.option('--all', 'Also list the unchanged tests.').option(...JSON_FLAG)
comparing.action((commit: string) => compare(commit, typedOptions(comparing)))

const page = command(
  'dashboard <file>',
  'Write the statistics as one self-contained HTML file.',
  'gate dashboard tests.html',
  ['quarantine'],
)
page.action((file: string) => dashboard(file, typedOptions(page)))

function refuse(error: unknown): void {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : MISUSE
  else {
    printAside(
      `gate: ${redactorFor().clean(error instanceof Misuse ? error.message : ((error as Error).stack ?? messageOf(error)))}\n`,
    )
    process.exitCode = error instanceof Misuse ? MISUSE : 1
  }
}

// A reader such as `head` may close the pipe early. The verdict still decides the exit code.
process.stdout.on('error', () => {})
void Promise.resolve()
  .then(() => program.parseAsync(withPlainFlags(process.argv.slice(2)), { from: 'user' }))
  .catch(refuse)
