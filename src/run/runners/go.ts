import { goPattern } from '../../hooks/go/patterns.ts'
import type { Driver } from './driver.ts'

export const go: Driver = {
  title: 'go test',
  standsIn: { programs: ['go'], word: 'test' },
  select: ({ suite, name }, scope) => [...(scope === 'alone' ? ['-run', goPattern([name])] : []), suite],
}
