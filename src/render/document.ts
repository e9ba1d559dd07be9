/** A page as a value. Every string in it is plain text: only the writers of Markdown and of the log add markup. */
export type Inline = string | { code: string } | { strong: string } | { link: string; text: string }

export type Block =
  | { kind: 'heading'; level: 2 | 3; text: string; tone?: 'good' | 'bad' }
  | { kind: 'paragraph'; lines: Inline[][] }
  | { kind: 'list'; items: Inline[][] }
  | { kind: 'code'; text: string; language?: 'yaml' }
  /** Closed until the reader opens it. */
  | { kind: 'fold'; title: string; blocks: Block[] }

export const oneLine = (text: string): string => text.replace(/[\r\n]+/g, ' ')

export const heading = (text: string): Block => ({ kind: 'heading', level: 3, text })

export const paragraph = (...line: Inline[]): Block => ({ kind: 'paragraph', lines: [line] })

/** The first `most` items, and how many are left out. */
export function list<T>(items: readonly T[], most: number, show: (item: T) => Inline[]): Block {
  const rest = items.length - most
  return { kind: 'list', items: [...items.slice(0, most).map(show), ...(rest > 0 ? [[`and ${rest} more`]] : [])] }
}

/** Nothing, if there is nothing to put under the heading. */
export const section = (title: string, blocks: Block[]): Block[] => {
  const filled = blocks.filter((block) => block.kind !== 'list' || block.items.length > 0)
  return filled.length > 0 ? [heading(title), ...filled] : []
}
