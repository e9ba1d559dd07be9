import { join } from 'node:path'
import { nodeBundle } from '../../scripts/build/bundles.mjs'
import { patchedFiles, patching } from '../../scripts/build/patches.mjs'
import { forbiddenImports } from '../../scripts/imports.mjs'
import { folderWith, ROOT } from '../support/files.ts'

const bundled = (contents) => nodeBundle({ stdin: { contents, resolveDir: ROOT }, logLevel: 'silent' })

test.each([
  "import { context } from '@actions/github'; console.log(context)",
  "import * as github from '@actions/github'; console.log(github.context)",
  "import { Headers } from 'node-fetch'; console.log(Headers)",
])('an import that a lazy bundle does not export fails the build: %s', async (source) => {
  await expect(bundled(source)).rejects.toThrow(/context|Headers/)
})

test('an import that it does export is loaded on first use', async () => {
  const { outputFiles } = await bundled("import { getOctokit } from '@actions/github'; console.log(getOctokit)")
  expect(outputFiles[0].text).toContain('require("./lib-actions-github.cjs")')
})

test('a patch that no longer applies, or that no bundle gets, stops the build', () => {
  const file = join(folderWith({ 'library.js': 'one two two' }), 'library.js')
  const patch = (before) => [{ why: 'It counts badly.', file, before, after: 'three' }]
  expect([...patchedFiles(patch('one')).values()]).toEqual(['three two two'])
  for (const before of ['zero', 'two']) expect(() => patchedFiles(patch(before))).toThrow('It counts badly.')
  expect(patching(patch('one')).assertAllUsed).toThrow('in no bundle')
})

test('a folder may import nothing until it is listed, and only history/ may import its byte codes', () => {
  const source = folderWith({
    'fresh/a.ts':
      "import { b } from './b.ts'\nimport * as core from '@actions/core'\nexport { c } from '../model/c.ts'",
    'verdict/a.ts':
      "import {\n  a,\n} from '../fresh/a.ts'\nimport type { B } from '../model/b.ts'\nawait import('node:fs')",
    'insights/a.ts': "import { a } from '../history/codes.ts'\nimport { b } from '../history/results.ts'",
  })
  expect(forbiddenImports(source).sort()).toEqual([
    'src/fresh/a.ts may not import ../model/c.ts',
    'src/fresh/a.ts may not import @actions/core',
    'src/insights/a.ts may not import ../history/codes.ts',
    'src/verdict/a.ts may not import ../fresh/a.ts',
    'src/verdict/a.ts may not import node:fs',
  ])
})
