/** The runner obeys `::name::` at the start of a line, however indented, and `##[name]` anywhere in it. */
export const withoutCommands = (text: string): string =>
  text.replace(/^([^\S\n]*)::/gm, '$1: :').replaceAll('##[', '## [')
