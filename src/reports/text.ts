import { decoderFor } from '../model/decoding.ts'
import { LONGEST_TOKEN, type Reader, tooLong } from './reader.ts'

export function textReader(onText: (text: string) => void, onEnd: () => void): Reader {
  let decoder: TextDecoder | undefined
  return {
    write(bytes) {
      decoder ??= decoderFor(bytes)
      onText(decoder.decode(bytes, { stream: true }))
    },
    end() {
      onText(decoder?.decode() ?? '')
      onEnd()
    },
  }
}

/** Gives lines without their ends, be those LF, CRLF or CR. */
export function lineReader(onLine: (line: string) => void, onEnd: () => void): Reader {
  let rest = ''
  let endedInCr = false
  const onText = (chunk: string) => {
    if (!chunk) return
    const text = endedInCr && chunk.startsWith('\n') ? chunk.slice(1) : chunk
    endedInCr = chunk.endsWith('\r')
    const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n')
    lines[0] = rest + lines[0]
    rest = lines.pop() ?? ''
    if (rest.length > LONGEST_TOKEN) throw tooLong('a line')
    for (const line of lines) onLine(line)
  }
  return textReader(onText, () => {
    if (rest) onLine(rest)
    onEnd()
  })
}
