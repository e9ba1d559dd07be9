import { commitId } from '../../scripts/stand-in/job.mjs'
import { gate } from '../../src/gate.ts'
import { emptyHistory } from '../../src/history/history.ts'
import { openQuarantine } from '../../src/quarantine/load.ts'
import { resultJson } from '../../src/render/result-json.ts'
import { Checkout } from '../../src/repo/checkout.ts'
import { Repository as Sources } from '../../src/repo/repository.ts'
import { parseSettings } from '../../src/settings/settings.ts'
import { MemoryStore } from '../../src/store/store.ts'
import { folderWith } from './files.ts'
import { junit, SOURCES } from './reports.ts'

export const HOUR_MS = 3_600_000

/** The real pipeline, in this process, with its history in memory. */
export class Repository {
  store = new MemoryStore(emptyHistory())
  files = { ...SOURCES }
  time = Date.parse('2026-06-01T00:00:00Z')
  #runs = 0

  async judgeFolder(workspace, inputs, { records = false, commit, ...origin } = {}) {
    const { pipeline, quarantine } = parseSettings((name) => inputs[name], workspace)
    const runId = String(++this.#runs)
    this.time += HOUR_MS
    const { workingDirectory, redactor } = pipeline.reading
    const checkout = new Checkout(workingDirectory, workspace)
    const { result: plain } = await gate(pipeline, {
      job: { key: 'test', name: 'test' },
      repository: new Sources(checkout, workingDirectory, 'committed'),
      openQuarantine: () => openQuarantine(quarantine, { checkout, redactor }),
      wantsAdvice: true,
      store: this.store,
      origin: {
        commit: commitId(commit ?? runId),
        runId,
        attempt: 1,
        time: this.time,
        repositoryUrl: 'https://github.com/acme/shop',
        ...origin,
      },
      records,
      echo: () => {},
    })
    const result = JSON.parse([...resultJson([plain])].join(''))
    const messages = result.problems.map(({ message }) => message).join('\n')
    return { ...result, plain, messages, test: (name) => result.tests.find((test) => test.name === name) }
  }

  /** `report`: a report's text or bytes, or tests for `junit`. */
  pull(report, { inputs, ...options } = {}) {
    const content = typeof report === 'string' || Buffer.isBuffer(report) ? report : junit(report)
    return this.judgeFolder(folderWith({ ...this.files, report: content }), { report: 'report', ...inputs }, options)
  }

  push(report, options) {
    return this.pull(report, { records: true, ...options })
  }

  async pushAll(...reports) {
    for (const report of reports) await this.push(report)
  }

  /** A failure and then a pass on one commit. */
  async flake(red, green) {
    const commit = `flaked ${this.#runs}`
    await this.push(red, { commit })
    await this.push(green, { commit })
  }

  set quarantine(text) {
    this.files['.github/quarantine.yml'] = text
  }
}

export function judged(report, inputs = {}, files = {}) {
  const repository = new Repository()
  Object.assign(repository.files, files)
  return repository.pull(report, { inputs })
}

export const outcomes = ({ tests }) => tests.map(({ name, outcome }) => `${name}: ${outcome}`)
