# Shows on each system that a recorded run comes back from the real cache in a later job.
name: History through the cache

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  checks: write

jobs:
  teach:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./
        with:
          run: echo '<testsuite><testcase name="rates"><flakyFailure message="no reply"/></testcase></testsuite>'
          history-key: self-test ${{ matrix.os }} ${{ github.run_id }}
          check: never
          backup: false

  recall:
    needs: teach
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - id: gate
        uses: ./
        with:
          run: echo '<testsuite><testcase name="rates"><failure message="no reply"/></testcase></testsuite>'
          history-key: self-test ${{ matrix.os }} ${{ github.run_id }}
          check: never
          backup: false
          report-only: true
      # Two jobs of one run that write to one history forgive nothing, so the record itself is what is checked.
      - run: node -e 'require("assert").ok(require(process.env.RESULT).history.runs >= 1)'
        shell: bash
        env:
          RESULT: ${{ steps.gate.outputs.result-file }}
