import { readdirSync, readFileSync } from 'node:fs'

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'))
  const files = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .sort()
  const texts = files.map((file) => readFileSync(`${folder}/${file}`, 'utf8').replaceAll('\r\n', '\n').trim())
  return [`${name} ${version} (${license})`, ...texts].join('\n\n')
}

/** The licence of every package that has code in a bundle. */
export function licences(builds) {
  const inputs = builds
    .flatMap(({ metafile }) => Object.values(metafile.outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
  const folders = inputs.flatMap(
    ([path, { bytesInOutput }]) => (bytesInOutput > 0 && /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]) || [],
  )
  return `${[...new Set([...new Set(folders)].map(noticeOf))].sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`
}
