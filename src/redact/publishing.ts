import { maskKeyedValues } from './keyed-values.ts'
import { maskRandomStrings } from './random-strings.ts'

/**
 * For text that leaves the runner: the check, the history and the dashboard. The secrets of other steps are unknown
 * to Gate, and nobody else masks them there.
 */
export const forPublishing = (text: string): string => maskRandomStrings(maskKeyedValues(text))
