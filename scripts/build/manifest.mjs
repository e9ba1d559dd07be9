import { buildSync } from 'esbuild'
import { dump, load } from 'js-yaml'

export async function tables() {
  const contents =
    "export { OPTIONS } from './src/settings/options.ts'; export { OUTPUTS } from './src/publish/outputs.ts'; export { DRIVERS } from './src/run/runners/drivers.ts'"
  const banner = {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(process.execPath);",
  }
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    write: false,
    platform: 'node',
    format: 'esm',
    banner,
    mainFields: ['module', 'main'],
  })
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`)
}

const mapValues = (object, convert) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, convert(value)]))

export function actionManifest({ OPTIONS, OUTPUTS }) {
  const manifest = {
    name: 'Gate',
    description:
      'Blocks on real test failures and not on known flakes, with history in the Actions cache. No account, no server.',
    branding: { icon: 'shield', color: 'green' },
    inputs: mapValues(OPTIONS, ({ description, default: value }) => ({
      description,
      ...(value && { default: value }),
    })),
    outputs: mapValues(OUTPUTS, ([description]) => ({ description })),
    runs: { using: 'node24', main: 'dist/index.cjs' },
  }
  const origin = '# Written by `npm run bundle`, from src/settings/options.ts and src/publish/outputs.ts.\n'
  return origin + dump(manifest, { lineWidth: -1 })
}

/** The reference page, with its tables of inputs and outputs made anew from action.yml. */
export function withTables(page, actionYaml) {
  const { inputs, outputs } = load(actionYaml)
  const row = (...cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
  const rows = {
    inputs: [
      row('Input', 'Default', 'Meaning'),
      '|---|---|---|',
      ...Object.entries(inputs).map(([name, input]) =>
        row(`\`${name}\``, input.default ? `\`${input.default}\`` : '', input.description),
      ),
    ],
    outputs: [
      row('Output', 'Meaning'),
      '|---|---|',
      ...Object.entries(outputs).map(([name, { description }]) => row(`\`${name}\``, description)),
    ],
  }
  return page.replace(
    /(<!-- (inputs|outputs): from action\.yml -->\n)[\s\S]*?(<!-- end -->)/g,
    (_, start, table, end) => `${start}${rows[table].join('\n')}\n${end}`,
  )
}
