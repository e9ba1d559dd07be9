export const OUTPUT_BYTES = 4096

/** The part of a test's output that is kept, cut between characters. */
export function endOfOutput(text: string): string {
  if (Buffer.byteLength(text) <= OUTPUT_BYTES) return text
  const tail = Buffer.from(text).subarray(-OUTPUT_BYTES).toString()
  return tail.replace(/^\ufffd+/, '')
}
