import type { Attention } from '../insights/attention.ts'
import type { DashboardData } from '../model/dashboard-data.ts'
import type { Judgement } from '../model/judgement.ts'
import { escapeHtml } from './markdown.ts'
import { failureText, testLabel } from './wording.ts'

const MOST_FAILURES_WITH_OUTPUT = 100
/** The page may run what it holds, and load nothing. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"

export function currentFailures({ judged }: Judgement): DashboardData['failures'] {
  const failures = judged.filter(({ isParent }) => !isParent).slice(0, MOST_FAILURES_WITH_OUTPUT)
  return failures.map((failure) => {
    const { suite, name, detail } = failure.test
    return {
      suite,
      name,
      text: failureText(failure),
      reason: failure.decision.reason,
      stdout: detail.stdout,
      stderr: detail.stderr,
    }
  })
}

/** One self-contained HTML file. Its script reads the history and computes each view in the browser. */
export function dashboardPage(
  data: DashboardData,
  troubled: Attention['troubled'],
  assets: { script: string; style: string },
): string {
  const items = troubled.slice(0, 50).map((test) => `<li>${escapeHtml(testLabel(test))} is ${test.status}</li>`)
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>Gate · ${escapeHtml(data.title)}</title>
<link rel="icon" href="data:,">
<style>${assets.style}</style>
</head>
<body>
<noscript><p>The dashboard needs JavaScript.</p><ul>${items.join('')}</ul></noscript>
<div id="app"></div>
<script id="data" type="application/json">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${assets.script}</script>
</body>
</html>
`
}
