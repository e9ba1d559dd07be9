import { quoteRegExp } from '../../redact/redactor.ts'

/** For `-run` and `-skip`, which are split at each `/`: a subtest is spelled out part by part. */
export function goPattern(names: readonly string[]): string {
  const distinct = [...new Set(names)]
  const topLevel = distinct.filter((name) => !name.includes('/'))
  const subtests = distinct.filter((name) => name.includes('/'))
  const spelledOut = (name: string) => name.split('/').map((part) => `^${quoteRegExp(part)}$`)
  return [
    ...(topLevel.length > 0 ? [`^(${topLevel.map(quoteRegExp).join('|')})$`] : []),
    ...subtests.map((name) => spelledOut(name).join('/')),
  ].join('|')
}
