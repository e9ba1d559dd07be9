/** A place that a trace mentions, not yet matched to a file. */
export interface Mention {
  /** Where a path starts is not always plain, since it may hold spaces: these are the readings, longest first. */
  paths: string[]
  line: number
  function: string | undefined
  /** Python prints the deepest frame last. */
  isOutermostFirst: boolean
  /** The place of the test's declaration, not of a frame. */
  isDeclaration: boolean
  /** For the JVM, whose frames give a package and a base name. */
  className?: string
}

const LONGEST_LINE = 1000
const JVM = /^\s*at (?:[^\s(/]*\/){0,2}([\p{L}\p{N}_.$]+)\.([^.(]+)\(([^():]+\.\w+):(\d+)\)/u
const PYTHON = /^[\sE|]*File "([^"]+)", line (\d+)(?:, in (\S+))?/
/** A file's extension and a line, as `.js:3`, `.cs:line 3`, `.t line 3`, `.bats, line 3`, `.cpp(3)` or `.dart 3:1`. */
const EXTENSION_AND_LINE =
  /(\.[A-Za-z][\w+]{0,9})(?:\?[\w=&.-]{1,60})?(?::(?:line )?|,? line |\((?=\d+(?:,\d+)?\)(?: ?:|\s*$))|(?<=\.dart) (?=\d+(?::\d|\s\s)))(\d+)/
/** .NET translates every word of a frame, and some languages change their order. */
const DOTNET_FILE_AND_LINE = /(\.(?:cs|fs|vb))[:, ][^\d\\/()]{1,20}(\d+)\.?\s*$/
const DOTNET_METHOD = /([^\s(]+)\(/
/** Source maps give `webpack://project/./path`, with or without the project and the dot. */
const WEBPACK = /webpack(?:-internal)?:\/+(?:.*\/\.\/(?<afterDot>.+)|(?<path>.+))/
const PATH_OPENER = /[\s(['"`<=]/g
export const ABSOLUTE = /^(?:file:\/\/|[A-Za-z]:[\\/]|[\\/])/
const FUNCTION_BEFORE = /^\s*(?:at (?:async )?|❯ )([^\s(/\\]+)[ (]/
const GO_FUNCTION = /^\s*(?:created by )?(\S+?)(?:\([^()]*\)$| in goroutine|$)/
const GO_FRAME_END = /^(?: \+0x|$)/
const FUNCTION_AFTER = /^: ?in [`']?([^']+)/

function readings(before: string): string[] {
  const { afterDot, path: mapped } = WEBPACK.exec(before)?.groups ?? {}
  if (afterDot) return [afterDot]
  if (mapped) return [mapped, mapped.replace(/^(?:@[^/]+\/)?[^/]+\//, '')]
  const starts = [0, ...Array.from(before.matchAll(PATH_OPENER), (match) => match.index + 1)]
  const paths = starts.map((start) => before.slice(start)).filter((path) => /^\S/.test(path))
  const absolute = paths.find((path) => ABSOLUTE.test(path))
  return absolute ? [absolute] : paths.slice(-8)
}

function functionOf(extension: string, text: string, after: string, lineBefore: string): string | undefined {
  // pytest names the function of some frames only, so its names are left out.
  if (extension === '.py') return undefined
  if (extension === '.go')
    return GO_FRAME_END.test(after) ? GO_FUNCTION.exec(lineBefore.slice(0, LONGEST_LINE))?.[1] : undefined
  const translated = () => (/^\.(?:cs|fs|vb)$/.test(extension) ? DOTNET_METHOD.exec(text) : undefined)
  return (FUNCTION_BEFORE.exec(text) ?? FUNCTION_AFTER.exec(after) ?? translated())?.[1]
}

export function mentionIn(wholeLine: string, lineBefore = ''): Mention | undefined {
  const text = wholeLine.slice(0, LONGEST_LINE)
  const plain = { isOutermostFirst: false, isDeclaration: false }

  const [, className, method, file, jvmLine] = JVM.exec(text) ?? []
  if (className) {
    const path = [...className.split('.').slice(0, -1), file].join('/')
    return { ...plain, paths: [path], line: Number(jvmLine), function: method, className }
  }

  const [, path, pythonLine, pythonFunction] = PYTHON.exec(text) ?? []
  if (path)
    return { ...plain, paths: [path], line: Number(pythonLine), function: pythonFunction, isOutermostFirst: true }

  const match = EXTENSION_AND_LINE.exec(text) ?? DOTNET_FILE_AND_LINE.exec(text)
  if (!match) return undefined
  const [whole, extension = '', line] = match
  const after = text.slice(match.index + whole.length)
  return {
    paths: readings(text.slice(0, match.index) + extension),
    line: Number(line),
    function: functionOf(extension, text, after, lineBefore),
    isOutermostFirst: extension === '.py',
    isDeclaration: /^:\d+ › /.test(after),
  }
}
