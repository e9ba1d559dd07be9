import { type Command, parse, type SyntaxNode } from 'unbash'
import { IS_WINDOWS } from './command.ts'

const JOINS_COMMANDS = /[\n;&|]/
/** The shims catch a program that is looked up on the PATH, except on Windows. */
const MAY_NEED_STAND_IN = IS_WINDOWS ? /./ : /^(?:\w+=\S*\s+)*\S*\//

export const quoted = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`

/** The commands after which nothing is left to check: reaching one of them is reaching the end. A loop has none. */
function lastCommands(node: SyntaxNode | undefined): Command[] {
  switch (node?.type) {
    case 'Command':
      return [node]
    case 'Script':
    case 'CompoundList':
      return lastCommands(node.commands.at(-1))
    case 'AndOr':
      return lastCommands(node.commands[node.operators.lastIndexOf('&&') + 1])
    case 'Pipeline':
      return lastCommands(node.commands[0])
    case 'Statement':
    case 'Redirected':
      return lastCommands(node.command)
    case 'BraceGroup':
    case 'Subshell':
      return lastCommands(node.body)
    case 'If':
      return [node.then, ...node.elif.map(({ then }) => then), node.else].flatMap(lastCommands)
    case 'Case':
      return node.items.flatMap(({ body }) => lastCommands(body))
    default:
      return []
  }
}

const BRANCHES = ['commands', 'command', 'clause', 'then', 'elif', 'else', 'items', 'body']

function allCommands(node: SyntaxNode): Command[] {
  if (node.type === 'Command') return [node]
  const children = BRANCHES.flatMap((key) => (Reflect.get(node, key) ?? []) as SyntaxNode | SyntaxNode[])
  return children.flatMap(allCommands)
}

/**
 * The script with two kinds of words put in, none of which changes what it does: a redirection that makes `marker` as the
 * last command starts, and what `standIn` gives for a command.
 */
export function prepared(
  script: string,
  marker: string | undefined,
  standIn: (argv: string[]) => string[],
): { script: string; isSimple: boolean } {
  const isSimple = !JOINS_COMMANDS.test(script.trim())
  if (isSimple && !MAY_NEED_STAND_IN.test(script.trim())) return { script, isSimple }
  const tree = parse(script)
  if (tree.errors?.length) return { script, isSimple }
  const asWord = (path: string) => quoted(IS_WINDOWS ? path.replaceAll('\\', '/') : path)
  const marks =
    marker && !isSimple ? lastCommands(tree).map(({ pos }) => ({ pos, words: [`7>|${asWord(marker)}`, '7>&-'] })) : []
  const standIns = allCommands(tree).flatMap(({ name, args }) => {
    const words = name ? standIn([name.value, ...args.map((arg) => ('text' in arg ? arg.text : ''))]) : []
    return name && words.length > 0 ? [{ pos: name.pos, words: words.map(asWord) }] : []
  })
  const backwards = [...standIns, ...marks].sort((a, b) => b.pos - a.pos)
  return {
    script: backwards.reduce(
      (text, { pos, words }) => `${text.slice(0, pos)}${words.join(' ')} ${text.slice(pos)}`,
      script,
    ),
    isSimple,
  }
}
