import { delimiter } from 'node:path'
import { inDist } from '../../hooks/environment.ts'
import { type Named, SESSION_VARIABLE } from '../../hooks/protocol.ts'
import type { Driver } from './driver.ts'

/** A suite is the module, from pytest's root, and then any classes. */
function nodeId({ suite, name, file = '' }: Named): string {
  const parts = suite.split('.')
  const module = parts.lastIndexOf(/([^/.]*)\.py$/.exec(file)?.[1] ?? '')
  return [file, ...(module < 0 ? [] : parts.slice(module + 1)), name].join('::')
}

export const pytest: Driver = {
  title: 'pytest',
  attach: ({ PYTHONPATH, TOX_OVERRIDE }) => ({
    // The folder declares a plugin. PYTEST_PLUGINS would crash a pytest that has lost this path.
    PYTHONPATH: [PYTHONPATH, inDist('pytest')].filter(Boolean).join(delimiter),
    TOX_OVERRIDE: [TOX_OVERRIDE, `testenv.pass_env+=PYTHONPATH,${SESSION_VARIABLE}`].filter(Boolean).join(';'),
  }),
  select: (test, scope) => (scope === 'alone' ? [nodeId(test)] : []),
}
