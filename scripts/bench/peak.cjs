// Preloaded into a measured step, to note the most memory that its process held, in kB.
const { readFileSync, writeFileSync } = require('node:fs')

// On Linux, maxRSS would include what the parent held when it forked.
const peak = () =>
  process.platform === 'linux'
    ? /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]
    : process.resourceUsage().maxRSS

if (require('node:worker_threads').isMainThread)
  process.on('exit', () => writeFileSync(process.env.PEAK_FILE, String(peak())))
