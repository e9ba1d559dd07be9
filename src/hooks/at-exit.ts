import { Server } from 'node:net'

/** `uncaught`: the text of the exception that is ending the process, if one is. Gives the code to exit with. */
type LastWord = (code: number, uncaught: string | undefined) => number

/** `process.exit` ends in this call, which Node does not document but keeps for packages such as signal-exit. */
const exiting = process as unknown as {
  reallyExit(code: number): never
  emit(event: string, ...args: unknown[]): boolean
  _getActiveHandles?(): unknown[]
}

/** A runner that is forced to exit may leave a test's server listening, and a rerun would find its port taken. */
function releasePorts(): void {
  for (const handle of exiting._getActiveHandles?.() ?? []) if (handle instanceof Server) handle.close()
}

/**
 * Calls `decide` once, as the process exits and after every other exit handler. By then a runner has torn down its global
 * set-up and chosen its exit code. It is not called when a signal kills the process, or an exit handler throws.
 */
export function atExit(decide: LastWord): void {
  let decided: number | undefined
  let uncaught: string | undefined
  let outermost: unknown
  const lastWord = (code: number) => {
    releasePorts()
    return (decided ??= decide(code, uncaught))
  }

  const wrapReallyExit = () => {
    const { reallyExit } = exiting
    exiting.reallyExit = (code) => reallyExit.call(process, lastWord(Number(code)))
  }
  wrapReallyExit()
  // A copy of signal-exit that unloads puts back the function that it first found, as under nyc with a cold cache.
  process.prependListener('exit', wrapReallyExit)

  // Any other way out only emits `exit`. Packages wrap `emit` to run after the listeners, so this wraps it last.
  const wrapEmit = () => {
    const { emit } = exiting
    if (emit === outermost) return
    const wrapper = (event: string, ...args: unknown[]) => {
      const heard = emit.call(process, event, ...args)
      if (event === 'exit' && wrapper === outermost) process.exitCode = lastWord(Number(process.exitCode ?? 0))
      return heard
    }
    outermost = exiting.emit = wrapper
  }
  process.on('beforeExit', wrapEmit)
  process.on('uncaughtExceptionMonitor', (error) => {
    if (process.listenerCount('uncaughtException') > 0 || process.hasUncaughtExceptionCaptureCallback()) return
    uncaught = String(error?.stack ?? error)
    wrapEmit()
  })
}
