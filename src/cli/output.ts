import { withoutCommands, writeTo } from '../model/log.ts'
import { colour, noColour } from '../render/terminal.ts'
import type { Echo } from '../run/command.ts'

export const paint = process.stdout.isTTY && process.stdout.hasColors() ? colour : noColour

export const print = (text: string): void => void process.stdout.write(text)

export const printJson = (value: unknown): void => print(`${JSON.stringify(value)}\n`)

export const printAside = (text: string): void => void process.stderr.write(withoutCommands(text))

/** Shows a test command's output, beside any JSON. */
export const echoFor =
  (isJson: boolean): Echo =>
  (text) =>
    writeTo(isJson ? process.stderr : process.stdout, withoutCommands(text))
