export interface GoEvent {
  Action: string
  Package?: string
  Test?: string
  Output?: string
  Elapsed?: number
  ImportPath?: string
  FailedBuild?: string
}

const isText = (value: unknown): boolean => value === undefined || typeof value === 'string'

/** The event on a line of `go test -json`, if the line is one. */
export function parseEvent(line: string): GoEvent | undefined {
  if (!line.includes('"Action"')) return undefined
  try {
    const event = JSON.parse(line)
    const isEvent =
      typeof event.Action === 'string' &&
      isText(event.Package) &&
      isText(event.Test) &&
      isText(event.Output) &&
      typeof (event.Elapsed ?? 0) !== 'object'
    return isEvent ? event : undefined
  } catch {
    return undefined
  }
}
