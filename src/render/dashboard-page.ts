import type { Attention } from '../model/advice.ts'
import { failedAttempts } from '../model/attempts.ts'
import type { DashboardData } from '../model/dashboard-data.ts'
import type { JobResult } from '../model/result.ts'
import { forPublishing } from '../redact/publishing.ts'
import { escapeHtml } from './markdown.ts'
import { reasonOf } from './reasons.ts'
import { failureText, testLabel } from './wording.ts'

const MOST_FAILURES_WITH_TEXT = 100
/** The page may run what it holds, and load nothing. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"

/** A dashboard may be published, so it gets what a check does, and captured output only on request. */
export function currentFailures(result: JobResult, withOutput: boolean): DashboardData['failures'] {
  const failures = result.judged.filter(({ decision }) => decision.kind !== 'parent').slice(0, MOST_FAILURES_WITH_TEXT)
  return failures.map((failure) => {
    const [{ stdout = '', stderr = '' } = {}] = withOutput ? failedAttempts(failure.attempts) : []
    const [text = '', reason = ''] = [failureText(failure), reasonOf(failure, result)].map(forPublishing)
    return { suite: failure.suite, name: failure.name, text, reason, stdout, stderr }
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
