/** The runner obeys `::name::` at the start of a line, however indented, and `##[name]` anywhere in it. */
export const withoutCommands = (text: string): string =>
  text.replace(/^([^\S\n]*)::/gm, '$1: :').replaceAll('##[', '## [')

/** Resolves once the stream can take more, so that a slow reader holds the writer back. */
export const writeTo = (stream: NodeJS.WritableStream, text: string): Promise<void> =>
  new Promise((resolve) => stream.write(text, () => resolve()) && resolve())
