// The build puts this in place of node:zlib, so that the browser reads a history with the action's own codec.
export { unzlibSync as inflateSync } from 'fflate'

// Only writing needs these, which the browser never does.
export const constants = undefined
export const deflateSync = undefined
