import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'

export const decoderFor = (start: Uint8Array): TextDecoder => new TextDecoder(getBOMEncoding(start) ?? 'utf-8')
