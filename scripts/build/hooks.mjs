// The files in dist/ through which runners find their hooks.
import { existsSync, readdirSync, readFileSync } from 'node:fs'

const HOOKS = 'src/hooks'

/** A folder with a `main.ts` is the hook `hook-NAME.cjs`. A file `PART.entry.ts` in it is `hook-NAME-PART.cjs`, for a runner to load. */
export function hookEntries() {
  const folders = readdirSync(HOOKS).filter((name) => existsSync(`${HOOKS}/${name}/main.ts`))
  return folders.flatMap((name) => [
    [`${HOOKS}/${name}/main.ts`, `hook-${name}`],
    ...readdirSync(`${HOOKS}/${name}`)
      .filter((file) => file.endsWith('.entry.ts'))
      .map((file) => [`${HOOKS}/${name}/${file}`, `hook-${name}-${file.split('.')[0]}`]),
  ])
}

/** What is not TypeScript is shipped as it is, in a folder of its hook's name. */
const assets = () =>
  readdirSync(HOOKS, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/\.(?:ts|pyc)$/.test(entry.name))
    .map(({ parentPath, name }) => `${parentPath}/${name}`.replaceAll('\\', '/'))
    .map((path) => [`dist${path.slice(HOOKS.length)}`, readFileSync(path, 'utf8')])

/** A script that sets one of these drops Gate's part, as `PYTHONPATH=src pytest` does. The shim puts it back. */
const PYTHON = `case "$PYTHONPATH" in *"$dist/pytest"*) ;; *) export PYTHONPATH="\${PYTHONPATH:+$PYTHONPATH:}$dist/pytest" ;; esac`
const RESTORING = {
  node: 'case "$NODE_OPTIONS" in *hook-preload.cjs*) ;; *) export NODE_OPTIONS="$NODE_OPTIONS --require \\"$dist/hook-preload.cjs\\"" ;; esac',
  pytest: PYTHON,
  python: PYTHON,
  python3: PYTHON,
}

/** It leaves the PATH first, so that a version manager's own shim cannot call it again. */
const shim = (program, steps) => `#!/bin/sh
here=\${0%/*} dist=\${0%/shims/*} path=":$PATH:"
while [ "\${path#*":$here:"}" != "$path" ]; do path="\${path%%":$here:"*}:\${path#*":$here:"}"; done
path=\${path#:}
PATH=\${path%:}
[ -n "$GATE_SESSION" ] || exec ${program} "$@"
${steps.join('\n')}
exec ${program} "$@"
`

export function hookFiles(drivers) {
  const steps = new Map(Object.entries(RESTORING).map(([program, step]) => [program, [step]]))
  for (const [name, { standsIn: { programs = [], word } = {} }] of Object.entries(drivers)) {
    for (const program of programs) {
      const start = `exec "$GATE_NODE" "$dist/hook-${name}.cjs" ${program} "$@"`
      steps.set(program, [
        ...(steps.get(program) ?? []),
        word ? `for word; do [ "$word" = ${word} ] && ${start}; done` : start,
      ])
    }
  }
  return [
    ...assets(),
    ...Array.from(steps, ([program, own]) => [`dist/shims/${program}/${program}`, shim(program, own)]),
  ]
}
