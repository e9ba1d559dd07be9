// Runs in Windows Node, so that the step gets Windows pipes and its variables spelt as a runner spells them.
const { spawnSync } = require('node:child_process')
const { readFileSync, writeFileSync } = require('node:fs')

const [, , file] = process.argv
const { args, cwd, env } = JSON.parse(readFileSync(file, 'utf8'))
const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: 'utf8' })
writeFileSync(file, JSON.stringify({ status, log: stdout + stderr }))
