import { GitHub } from '../../scripts/stand-in/github.mjs'
import { Job } from '../../scripts/stand-in/job.mjs'
import { folderWith, ROOT, writeFiles } from './files.ts'
import { junit, SOURCES } from './reports.ts'

/** A repository whose jobs run the built action against a loopback GitHub. */
class Workflow {
  files = { ...SOURCES }

  constructor(github) {
    this.github = github
  }

  job(options) {
    const job = new Job(this.github, folderWith(), options)
    writeFiles(job.workspace, this.files)
    return job
  }

  async step(job, report, { inputs, ...options } = {}) {
    if (report !== undefined)
      writeFiles(job.workspace, { 'out/report': typeof report === 'string' ? report : junit(report) })
    const known = this.github.checks.length
    const step = await job.step(ROOT, { report: 'out/report', ...inputs }, options)
    return Object.assign(step, { job, checks: this.github.checks.slice(known) })
  }

  push(report, options = {}) {
    return this.step(this.job(options), report, options)
  }

  pull(report, options) {
    return this.push(report, { event: 'pull_request', ...options })
  }

  async recordedRuns(options) {
    return (await this.pull({ test_probe: 'pass' }, options)).result.history.runs
  }
}

export const inWorkflow =
  (scenario) =>
  async (...args) => {
    const github = await GitHub.start()
    try {
      await scenario(new Workflow(github), ...args)
    } finally {
      github.stop()
    }
  }
