import { Checkout } from './locate/checkout.ts'
import { Locator } from './locate/locator.ts'
import { type Download, loadQuarantine } from './quarantine/load.ts'
import type { Settings } from './settings/settings.ts'

/** The repository and its quarantine list. */
export function surroundingsOf(settings: Settings, download: Download, workspace?: string) {
  const { workingDirectory, quarantine, redactor } = settings
  const checkout = new Checkout(workingDirectory, workspace)
  return {
    checkout,
    locator: new Locator(checkout, workingDirectory),
    quarantine: () => loadQuarantine(quarantine, { checkout, download, clean: (text) => redactor.clean(text) }),
  }
}
