/** Whether the text is these pieces in order, with anything between them. No regular expression, so never slow. */
export function fitsPieces([first = '', ...middle]: readonly string[], text: string): boolean {
  const last = middle.pop()
  if (last === undefined) return first === text
  if (!text.startsWith(first)) return false
  let position = first.length
  for (const piece of middle) {
    position = text.indexOf(piece, position)
    if (position < 0) return false
    position += piece.length
  }
  return text.length - last.length >= position && text.endsWith(last)
}
