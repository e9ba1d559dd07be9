# Written by `npm run bundle`, from src/settings/options.ts and src/publish/outputs.ts.
name: Gate
description: Blocks on real test failures and not on known flakes, with history in the Actions cache. No account, no server.
branding:
  icon: shield
  color: green
inputs:
  report:
    description: Report files, globs or folders, separated by newlines or by commas outside braces. `!` excludes. A folder means the `.xml` files under it.
  format:
    description: 'The reports'' format: `junit`, `trx`, `nunit`, `xunit`, `gotest`, `sphere`, `ctrf`, `mocha`, `rspec`, `dart`, `tap`. `auto` goes by content, never by file name.'
    default: auto
  test-outcome:
    description: 'How the tests ended: the test step''s `outcome`, or an exit code. It lets Gate catch failures that the report does not show.'
  quarantine:
    description: 'The quarantine file: a path from the repository''s root, or a URL. Only the default may be absent. Empty means no list.'
    default: .github/quarantine.yml
  auto-quarantine:
    description: Forgive failures that the history shows to be flakes.
    default: 'true'
  report-only:
    description: Report the verdict, with a neutral check, but never fail.
    default: 'false'
  fail-on-not-run:
    description: Block when a crash or fail-fast kept tests from running.
    default: 'false'
  fail-on-silenced:
    description: Block when a change skips a test that passes on the default branch, or quarantines one that it breaks.
    default: 'false'
  partial:
    description: The run covers some tests on purpose. Having none is fine, absent tests are neither not-run nor removed, and the run is no baseline.
    default: 'false'
  duplicate-names:
    description: '`retries` reads same-named entries of one `<testsuite>` as attempts of one test, as Gradle''s retry plugin writes them, and every later run of a Go package too.'
    default: distinct
  allow-stale:
    description: Read reports that are older than the job, such as those restored from a build cache.
    default: 'false'
  name:
    description: Names the check, and sets this step's history apart from others in the job.
  matrix:
    description: The job's matrix values, which are part of the history's identity.
    default: ${{ toJSON(matrix) }}
  history-key:
    description: Replaces the history's whole identity, so that different workflows can share one history.
  history-dir:
    description: Keep histories under this folder, not in the Actions cache.
  backup:
    description: 'Also keep the history as an artifact, which outlives the cache. Restoring it needs `actions: read`.'
    default: 'true'
  working-directory:
    description: Where `report` is resolved and the tests start. The repository is the checkout around it.
    default: '.'
  check:
    description: 'When to create a check run: `always`, `on-failure` (and to replace a red one on a re-run) or `never`. Without one, annotations go out as workflow commands.'
    default: always
  redact:
    description: More values to hide, one a line.
  run:
    description: A bash script that runs the tests. Gate finds the results of the runners that it drives. For any other, set `report`, or print the report to stdout.
  retries:
    description: How many times to rerun a failed test. `auto` settles each failure of a driven runner, and reruns nothing on any other.
    default: auto
  repeat-new:
    description: How many more times to run each test that a pull request adds. Mixed results block.
    default: '0'
  drive:
    description: Hook into the runners that `run` starts.
    default: 'true'
  rerun-args:
    description: 'The arguments that choose tests, with `{tests}` where the names go, or a preset: `pytest`, `jest`, `vitest`, `maven`, `nextest`. Only a runner that Gate does not drive needs them, and `{tests}` turns driving off.'
  rerun-separator:
    description: What joins the names in `{tests}`.
    default: '|'
  sphere-report:
    description: Also write the tests there as a Sphere Engine `report.json`. Defaults to `$SE_PATH_FINAL_TESTS_REPORT`.
  dashboard:
    description: Also write the dashboard there, as one HTML file.
  dashboard-output:
    description: Add the failed tests' captured output to the dashboard, which must then stay private.
    default: 'false'
  token:
    description: For the check run, and for reading a backup.
    default: ${{ github.token }}
outputs:
  verdict:
    description: '`pass` or `fail`.'
  total:
    description: 'Tests with a result: passed, failed, skipped, recovered and crashed.'
  passed:
    description: Tests that passed at the first attempt.
  failed:
    description: Tests that failed, forgiven or not.
  errored:
    description: The part of `failed` that the report calls errors.
  skipped:
    description: Tests that were skipped, or are expected to fail.
  recovered:
    description: Tests that failed and then passed on a retry.
  crashed:
    description: Tests that took a process down.
  not-run:
    description: Tests that a crash or fail-fast kept from running.
  quarantined:
    description: Failures that were forgiven, by the list or by history.
  blocking:
    description: Tests that block.
  result-file:
    description: The path of a JSON file with every test and decision, or empty if the disk had no room for it.
  check-url:
    description: The check run's page, or empty if there is none.
runs:
  using: node24
  main: dist/index.cjs
