import { styleText } from 'node:util'
import { withoutCommands } from '../model/log.ts'
import { type Block, type Inline, oneLine } from './document.ts'

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow'
export type Paint = (style: Style, text: string) => string

export const noColour: Paint = (_, text) => text
export const colour: Paint = (style, text) => styleText(style, text, { validateStream: false })

function inline(part: Inline, paint: Paint): string {
  if (typeof part === 'string') return oneLine(part)
  if ('link' in part) return oneLine(part.text)
  return paint('bold', oneLine('code' in part ? part.code : part.strong))
}

function linesOf(block: Block, paint: Paint): string[] {
  const line = (parts: Inline[]) => parts.map((part) => inline(part, paint)).join('')
  switch (block.kind) {
    case 'heading': {
      if (!block.tone) return ['', paint('bold', oneLine(block.text))]
      const verdict = block.tone === 'good' ? paint('green', 'PASS') : paint('red', 'FAIL')
      return [paint('bold', `${verdict}: ${oneLine(block.text)}`)]
    }
    case 'paragraph':
      return block.lines.length > 1
        ? ['', ...block.lines.map((parts, index) => (index ? '    ' : '  ') + line(parts))]
        : block.lines.map(line)
    case 'list':
      return block.items.map((item) => `  - ${line(item)}`)
    case 'code':
      return block.text.split('\n').map((text) => `    ${paint('dim', '│')} ${text}`.trimEnd())
    case 'fold':
      return [
        `    ${paint('dim', `${oneLine(block.title)}:`)}`,
        ...block.blocks.flatMap((inner) => linesOf(inner, paint)),
      ]
  }
}

export const toTerminal = (blocks: readonly Block[], paint: Paint): string =>
  withoutCommands(`${blocks.flatMap((block) => linesOf(block, paint)).join('\n')}\n`)
