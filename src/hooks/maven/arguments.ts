/** Maven's options whose value may be the next word. */
const TAKES_VALUE =
  /^(?:-(?:[DPTbflst]|pl|rf|gs|gt)|--(?:define|activate-profiles|threads|builder|file|log-file|settings|toolchains|projects|resume-from|global-settings|global-toolchains|color))$/
const ONLY_INFORMS = ['-v', '--version', '-h', '--help']

export const onlyInforms = (args: string[]): boolean => args.some((word) => ONLY_INFORMS.includes(word))

/** Each goal, and each option with its value. */
function grouped(args: string[]): string[][] {
  const groups: string[][] = []
  for (const word of args) {
    const last = groups.at(-1)
    if (last?.length === 1 && TAKES_VALUE.test(last[0] ?? '')) last.push(word)
    else groups.push([word])
  }
  return groups
}

/** A rerun must not write over the first run's log. */
export const withoutLogFile = (args: string[]): string[] =>
  grouped(args)
    .filter(([word = '']) => !/^(?:-l|--log-file)(?:=|$)/.test(word))
    .flat()

/** The options but for those that choose tests, and no goal, since one may deploy. */
export const optionsToReproduce = (args: string[]): string[] =>
  grouped(withoutLogFile(args))
    .filter((words) => words[0]?.startsWith('-') && !/^(?:-D|--define=?)(?:it\.)?test=/.test(words.join('')))
    .flat()
