import { readFileSync } from 'node:fs'
import { join } from 'node:path'

/** A runner that logs its arguments and gives the next of `attempts`: a report, or `[report, exit code]`. */
export const runner = (...attempts) => ({
  'runner.cjs': `const fs = require('node:fs')
fs.appendFileSync('calls', JSON.stringify(process.argv.slice(2)) + '\\n')
const [report, exit] = [${JSON.stringify(attempts)}[fs.readFileSync('calls', 'utf8').split('\\n').length - 2]].flat()
if (report?.startsWith('<')) fs.writeFileSync('junit.xml', report)
else console.log(report ?? '')
process.exitCode = exit ?? Number(/<failure|"fail"/.test(report))`,
})

export const callsIn = (cwd) =>
  readFileSync(join(cwd, 'calls'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
