import { Checkout } from './locate/checkout.ts'
import { Locator } from './locate/locator.ts'
import { type Download, loadQuarantine } from './quarantine/load.ts'
import type { Settings } from './settings/settings.ts'

/** The repository and its quarantine list. `root` stands for the repository when there is no checkout. */
export function surroundingsOf({ workingDirectory, quarantine, redactor }: Settings, root: string, download: Download) {
  const checkout = new Checkout(workingDirectory, workingDirectory.startsWith(root) ? root : workingDirectory)
  return {
    checkout,
    locator: new Locator(checkout, workingDirectory),
    quarantine: () => loadQuarantine(quarantine, { checkout, download, clean: (text) => redactor.clean(text) }),
  }
}
