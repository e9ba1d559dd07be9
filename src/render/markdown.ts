import { type Block, type Inline, oneLine } from './document.ts'

const SHORTENED = '\n\n*Shortened to fit the size that GitHub allows. The result file has every test.*\n'

/** Also breaks up what GitHub would turn into links, mentions, emoji or formulas. */
const escaped = (text: string): string =>
  oneLine(text)
    .replace(/^\s+/, ' ')
    .replace(/[\\`*_[\]<>#|~&$@!]|:(?=\S)|(?<=www)\.|(?<=^ ?)[-+=]|(?<=^ ?\d{1,9})[.)]/g, '\\$&')

export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)

/** More backticks than the text has in a row. */
const fenceFor = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least))

function inline(part: Inline): string {
  if (typeof part === 'string') return escaped(part)
  if ('strong' in part) return `**${escaped(part.strong)}**`
  if ('link' in part)
    return `[${escaped(part.text)}](${part.link.replace(/[()]/g, (bracket) => `%${bracket.charCodeAt(0).toString(16)}`)})`
  const code = oneLine(part.code) || ' '
  const [fence, pad] = [fenceFor(code, 1), code.includes('`') ? ' ' : '']
  return fence + pad + code + pad + fence
}

const line = (parts: Inline[]): string => parts.map(inline).join('').trimStart()

function block(part: Block): string {
  switch (part.kind) {
    case 'heading':
      return `${'#'.repeat(part.level)} ${{ good: '✅ ', bad: '❌ ', none: '' }[part.tone ?? 'none']}${escaped(part.text)}`
    case 'paragraph':
      return part.lines.map(line).join('\\\n')
    case 'list':
      return part.items.map((item) => `- ${line(item)}`).join('\n')
    case 'code': {
      const fence = fenceFor(part.text, 3)
      return `${fence}${part.language ?? 'text'}\n${part.text}\n${fence}`
    }
    case 'fold':
      return `<details><summary>${escapeHtml(oneLine(part.title))}</summary>\n\n${part.blocks.map(block).join('\n\n')}\n\n</details>`
  }
}

/** Whole blocks, as many as fit. GitHub drops a text that is too large, and counts in bytes. */
export function toMarkdown(blocks: readonly Block[], mostBytes: number): string {
  const parts: string[] = []
  let room = mostBytes - Buffer.byteLength(SHORTENED)
  for (const part of blocks.map(block)) {
    room -= Buffer.byteLength(part) + 2
    if (room < 0) return parts.join('\n\n') + SHORTENED
    parts.push(part)
  }
  return `${parts.join('\n\n')}\n`
}
