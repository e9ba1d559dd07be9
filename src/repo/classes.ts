import type { Hints, Paths } from './paths.ts'

/** Languages whose folders must mirror the dotted name, and those where only the file's name has to. */
const STRICT_EXTENSIONS = ['py', 'java', 'rb']
const LOOSE_EXTENSIONS = ['kt', 'scala', 'groovy', 'cs', 'fs', 'vb', 'php', 'swift']
const IDENTIFIERS = /^[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*$/u
const LONGEST_NAME = 1000
const NAMED_AS_A_TEST = /.(?:test|spec)|(?:test|spec)s?./i

function filesFor(parts: string[], paths: Paths): readonly string[] {
  const stem = parts.at(-1) ?? ''
  // A lone word such as `cart` is more likely a title than a module.
  if (parts.length === 1 && !NAMED_AS_A_TEST.test(stem)) return []
  const withExtensions = (path: string, extensions: string[]) =>
    extensions
      .filter((extension) => paths.checkout.named(`${stem}.${extension}`).length > 0)
      .flatMap((extension) => paths.fitting(`${path}.${extension}`))
  const mirrored = withExtensions(parts.join('/'), [...STRICT_EXTENSIONS, ...LOOSE_EXTENSIONS])
  if (mirrored.length > 0 || !/^\p{Lu}/u.test(stem)) return mirrored
  const namesakes = withExtensions(stem, LOOSE_EXTENSIONS)
  const inNamespace = namesakes.filter((file) => file.replaceAll('/', '.').includes(`${parts.slice(-2).join('.')}.`))
  return inNamespace.length > 0 ? inNamespace : namesakes
}

/** The file that a `classname` stands for: a path, a dotted module or class, or a Rust test binary. */
export function fileOfClass(className: string, paths: Paths, hints: Hints): string | undefined {
  const asPath = /\.\w+$/.test(className) ? paths.fitting(className) : []
  if (asPath.length > 0) return paths.choose(asPath, hints, className)

  const [, crate, binary] = /^([\w-]+)::([\w-]+)$/.exec(className) ?? []
  if (crate) return paths.resolve(`${crate}/tests/${binary}.rs`, hints) ?? paths.resolve(`tests/${binary}.rs`, hints)

  const dotted = className.replace(/[$+([`].*/s, '').replaceAll('\\', '.')
  if (dotted.length > LONGEST_NAME || !IDENTIFIERS.test(dotted)) return undefined
  // Classes within a module follow its name, and are capitalised.
  for (const parts = dotted.split('.'); parts.length > 0;) {
    const files = filesFor(parts, paths)
    if (files.length > 0) return paths.choose(files, hints, files[0]?.slice(-(parts.join('/').length + 3)))
    if (!/^\p{Lu}/u.test(parts.pop() ?? '')) break
  }
  return undefined
}
