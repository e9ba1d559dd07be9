import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { folderWith, testdata } from '../support/files.ts'
import { listing } from '../support/reports.ts'
import { outcomes, Repository } from '../support/repository.ts'

test.each(readdirSync(testdata('cases')))('%s is read, located and judged as its case.json says', async (name) => {
  const {
    report,
    exit,
    needsExit,
    inputs,
    expect: expected,
    quarantined,
  } = JSON.parse(readFileSync(testdata('cases', name, 'case.json'), 'utf8'))
  const [baseline, workspace] = ['baseline', 'workspace'].map((folder) => testdata('cases', name, folder))
  const repository = new Repository()
  if (existsSync(baseline))
    expect((await repository.judgeFolder(baseline, { report, ...inputs }, { records: true })).verdict).toBe('pass')
  const judge = (more) =>
    repository.judgeFolder(existsSync(workspace) ? workspace : folderWith(), {
      report,
      ...inputs,
      ...(needsExit && { 'test-outcome': String(exit) }),
      ...more,
    })

  const result = await judge()
  expect(result).toMatchObject({ verdict: expected.verdict, counts: expected.counts ?? {} })
  if (expected.tests) {
    expect(outcomes(result).sort()).toEqual(expected.tests.map((test) => `${test.name.trim()}: ${test.outcome}`).sort())
  }
  for (const place of expected.located ?? []) {
    expect(result.tests).toContainEqual(expect.objectContaining({ ...place, name: place.name.trim() }))
  }
  if (quarantined) {
    const quarantine = join(folderWith({ list: listing(...quarantined.tests) }), 'list')
    expect((await judge({ quarantine })).verdict).toBe(quarantined.verdict)
  }
})
