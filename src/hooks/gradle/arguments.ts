/** The options that change what a test does or where the build is, each with its value. */
const MATTERS = /^(?:-[DPIpg]|--(?:system-prop|project-prop|init-script|project-dir|gradle-user-home|include-build))/
const LACKS_VALUE = /^(?:-.|--[^=]+)$/

/** Without the tasks, since one may publish. */
export const optionsToReproduce = (args: string[]): string[] =>
  args.flatMap((word, at) => {
    if (MATTERS.test(word)) return args.slice(at, at + (LACKS_VALUE.test(word) ? 2 : 1))
    return word === '--offline' ? [word] : []
  })
