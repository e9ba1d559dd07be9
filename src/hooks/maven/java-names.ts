import { readingsOf } from '../../model/spellings.ts'
import type { Wanted } from '../protocol.ts'

/** Without a class, the method of any class. Without a method, the whole class. */
export interface Target {
  className: string | undefined
  method: string | undefined
}

const SET_UP = ['', 'initializationError', 'classMethod', 'executionError']

/** It stands for a class's set-up or tear-down. Surefire names it after the class, or not at all. */
export const isSetUp = ({ suite, name }: Wanted): boolean => name === suite || SET_UP.includes(name)

export const isClassName = (text: string): boolean => /^[\p{L}\p{N}_$.]+$/u.test(text)

export const outerClass = (className: string): string => className.replace(/\$.*/, '')

/** A display name gives no method, and the rows of one method can only be selected together. */
export function targetOf(wanted: Wanted): Target {
  const { suite, name } =
    (wanted.suite === undefined && wanted.name.includes('#') && readingsOf(wanted.name)[0]) || wanted
  const bare = suite === undefined ? name.replace(/^[\p{L}\p{N}_$.]+\./u, '') : name
  const method = /^[\p{L}\p{N}_$]+(?=$|[[({])/u.exec(bare)?.[0]
  return { className: suite, method: isSetUp(wanted) ? undefined : method }
}
