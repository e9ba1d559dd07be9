import { Services } from '../github/services.ts'

// Whatever happens, the step is red unless a verdict says otherwise.
process.exitCode = 1

// Waiting for the cache is most of a small run, so its thread starts before the rest of Gate is even parsed.
const services = new Services()

void import('./gate.ts')
  .then(({ runAction }) => runAction(services))
  // A call that still hangs is left behind.
  .then((code) => process.stdout.write('', () => process.exit(code)))
